import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { inert } from './print.ts';

const styles: [line: RegExp, code: number][] = [
  [
    /^(diff --git|index |new file|deleted file|(old|new) mode|similarity|rename |(\+\+\+|---) ("?[ab]\/|\/dev\/null))/,
    1,
  ],
  [/^@@/, 36],
  [/^\+|^passed +fresh/, 32],
  [/^-|^failed /, 31],
  [/^(passed|unknown) /, 33],
];

/** What a shell exits with when there is no such program. */
const notFound = 127;

function coloured(line: string): string {
  const code = styles.find(([pattern]) => pattern.test(line))?.[1];
  return code === undefined ? line : `\x1b[${code}m${line}\x1b[m`;
}

/** Shows a diff or a list of commands at a terminal, in git's colours and through the pager that git would use. */
export async function page(text: string): Promise<void> {
  const plain = inert(text);
  const shown = process.stdout.hasColors() ? plain.split('\n').map(coloured).join('\n') : plain;
  const pager = execFileSync('git', ['var', 'GIT_PAGER'], { encoding: 'utf8' }).trim();
  const child = spawn(pager, {
    shell: true,
    stdio: ['pipe', 'inherit', 'inherit'],
    env: { LESS: 'FRX', LV: '-c', ...process.env },
  });
  // The reader may leave before the end.
  child.stdin.on('error', () => {}).end(`${shown}\n`);
  const [code] = (await once(child, 'close')) as [number | null];
  if (code === notFound) process.stdout.write(`${shown}\n`);
}
