import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { textChunksOf, textOf } from '#core/kernel/disk/user-file.ts';

const written = 'año 🧵\r\n';
const inChunks = (bytes: Buffer, fatal: boolean) =>
  text(
    textChunksOf(Readable.from([bytes.subarray(0, 3), bytes.subarray(3, 7), bytes.subarray(7)]), { fatal }),
  );

test.each([
  ['UTF-8', Buffer.from(written)],
  ['UTF-8 with a mark', Buffer.from(`\uFEFF${written}`)],
  ['UTF-16 LE', Buffer.from(`\uFEFF${written}`, 'utf16le')],
  ['UTF-16 BE', Buffer.from(`\uFEFF${written}`, 'utf16le').swap16()],
])('%s gives the same text, whole or in chunks', async (_name, bytes) => {
  expect(textOf(bytes)).toBe(written);
  expect(await inChunks(bytes, true)).toBe(written);
});

test('other bytes are never taken for text in silence', async () => {
  const bytes = Buffer.from('café', 'latin1');
  expect(textOf(bytes)).toBeUndefined();
  await expect(inChunks(bytes, true)).rejects.toThrow('not valid');
  expect(await inChunks(bytes, false)).toBe('caf\uFFFD');
});
