const ownFile = /(^|\/)\.(claude|cursor)\/rules\/telar\.mdc?$/;
const signature = '<!-- Written by `telar setup`';
const [begin, end] = ['<!-- telar:begin -->', '<!-- telar:end -->'];

/** What `telar setup` wrote is no rule of the project. The other lines keep their numbers. */
export function withoutSetupText(name: string, text: string): string {
  if (ownFile.test(name) || text.includes(signature)) return '';
  const [from, to] = [text.indexOf(begin), text.indexOf(end)];
  if (from === -1 || to < from) return text;
  return text.slice(0, from) + text.slice(from, to).replaceAll(/[^\n]/g, '') + text.slice(to + end.length);
}
