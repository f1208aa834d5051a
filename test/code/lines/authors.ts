import type { TestCaller } from '#test/support/loom.ts';

/** A letter a line: `h` human, `A` an AI and unread, `a` an AI and read, `?` unknown. */
export async function lettersOf(call: TestCaller, path: string) {
  const { lines } = await call('code.blame', { path });
  return lines
    .map(({ from, to, author, read }) =>
      ({ human: 'h', unknown: '?', ai: read ? 'a' : 'A' })[author].repeat(to - from + 1),
    )
    .join('');
}

export const functionNamed = (name: string, ...body: string[]) =>
  [`function ${name}() {`, ...body.map((line) => `  ${line}`), '}', ''].join('\n');
