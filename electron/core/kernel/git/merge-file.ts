import { patiently, runGit, type GitPlace } from './runner.ts';

/** Stretches of lines, each with its line end. Every byte is one character, so any encoding survives. */
export type MergedPart = { agreed: string } | { ours: string; ancestor: string; theirs: string };

/** Long enough that no file's own line is taken for one. */
const markerSize = 61;
/** Git exits with the number of conflicts, up to this. */
const mostCounted = 127;

const marker = (sign: string): string => `^[${sign}]{${markerSize}}[^\\n]*\\n`;
const conflict = new RegExp(`${marker('<')}(.*?)${marker('|')}(.*?)${marker('=')}(.*?)${marker('>')}`, 'ms');

/** Merges three text files, and changes none of them. */
export async function mergeFiles(
  place: GitPlace,
  files: [ours: string, ancestor: string, theirs: string],
): Promise<MergedPart[]> {
  const exitCodes = Array.from({ length: mostCounted + 1 }, (_, code) => code);
  const options = ['--stdout', '--diff3', `--marker-size=${markerSize}`];
  const { bytes } = await runGit(place, ['merge-file', ...options, '--', ...files], {
    ...patiently,
    exitCodes,
  });
  const pieces = bytes.toString('latin1').split(conflict);
  const parts: MergedPart[] = [];
  for (let at = 0; at < pieces.length; at += 4) {
    const [agreed = '', ours, ancestor = '', theirs = ''] = pieces.slice(at, at + 4);
    parts.push({ agreed }, ...(ours === undefined ? [] : [{ ours, ancestor, theirs }]));
  }
  return parts;
}
