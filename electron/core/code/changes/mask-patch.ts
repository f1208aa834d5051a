import type { Mask } from '#core/kernel/masking/mask-writes.ts';

/** A secret may span lines, and the signs before them would hide it. So each side is masked as the text that it is. */
export function maskPatch(patch: string, mask: Mask): string {
  const lines = patch.split('\n');
  const masked = [...lines];
  for (const signs of [/^[ -]/, /^[ +]/, /^[^ +-]/]) {
    const side = [...lines.entries()].filter(([, line]) => signs.test(line));
    const texts = mask(side.map(([, line]) => line.slice(1)).join('\n')).split('\n');
    side.forEach(([position, line], at) => {
      if (texts[at] !== line.slice(1)) masked[position] = `${line[0]}${texts[at]}`;
    });
  }
  return masked.join('\n');
}
