import { join } from 'node:path';
import { findCheckout, readText } from '#core/kernel/disk/checkout.ts';
import { second } from '#shared/time.ts';
import { patiently, runGit } from './runner.ts';

export interface BlamedCommit {
  commit: string;
  subject: string;
  author: string;
  at: number;
}

/** The commit that last changed more than the whitespace of a line. Undefined where none did, or a shallow clone cannot tell. */
export async function commitOfLine(
  folder: string,
  path: string,
  line: number,
): Promise<BlamedCommit | undefined> {
  const options = ['--porcelain', '-w', '--root', '--no-textconv', `-L${line},${line}`];
  const { stdout } = await runGit(folder, ['blame', ...options, '--', path], {
    ...patiently,
    exitCodes: [0, 128],
  });
  const field = (name: string): string => new RegExp(`^${name} (.*)`, 'm').exec(stdout)?.[1] ?? '';
  const [commit = ''] = stdout.split(' ', 1);
  const isOldestKept = readText(join(findCheckout(folder)?.commonDir ?? folder, 'shallow'))?.includes(commit);
  if (/^0*$/.test(commit) || isOldestKept) return undefined;
  return {
    commit,
    subject: field('summary'),
    author: field('author'),
    at: Number(field('author-time')) * second,
  };
}
