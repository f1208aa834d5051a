import { open } from 'node:fs/promises';
import { statsOf } from '#core/code/trees/disk.ts';

/** So much is read and stored in one step, unless one line is longer. */
const usualBytes = 64 * 1024;
const longestLine = 64 * 1024 * 1024;

export interface Tail {
  lines: string[];
  /** Where to read on. */
  end: number;
}

/** The next whole lines of a file that another process writes. Once that `hasEnded`, the last one needs no line end. */
export async function linesAfter(file: string, start: number, hasEnded: boolean): Promise<Tail> {
  const left = (statsOf(file)?.size ?? 0) - start;
  if (left <= 0) return { lines: [], end: start };
  const handle = await open(file);
  try {
    for (let wanted = usualBytes; ; wanted *= 4) {
      const { buffer, bytesRead } = await handle.read(Buffer.allocUnsafe(Math.min(wanted, left)), {
        position: start,
      });
      const isAll = wanted >= left;
      const length =
        (isAll && hasEnded) || wanted >= longestLine
          ? bytesRead
          : buffer.subarray(0, bytesRead).lastIndexOf('\n') + 1;
      if (length > 0 || isAll)
        return {
          lines: buffer
            .toString('utf8', 0, length)
            .split(/\r?\n/)
            .filter((line) => line.trim() !== ''),
          end: start + length,
        };
    }
  } finally {
    await handle.close();
  }
}
