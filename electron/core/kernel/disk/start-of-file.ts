import { closeSync, openSync, readSync, statSync } from 'node:fs';

const mostBytes = 1024 * 1024;

/** The first megabyte of a file. Empty for what is missing, unreadable or no plain file. */
export function startOfFile(path: string): string {
  try {
    const stats = statSync(path);
    if (!stats.isFile()) return '';
    const bytes = Buffer.alloc(Math.min(stats.size, mostBytes));
    const file = openSync(path, 'r');
    try {
      return bytes.toString('utf8', 0, readSync(file, bytes));
    } finally {
      closeSync(file);
    }
  } catch {
    return '';
  }
}
