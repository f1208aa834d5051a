import { patiently, runGit, type GitPlace } from './runner.ts';

/** Stores the bytes as they are, and returns the blob's id. */
export async function writeBlob(place: GitPlace, content: Buffer): Promise<string> {
  return (
    await runGit(place, ['hash-object', '-w', '--stdin'], { ...patiently, input: content })
  ).stdout.trim();
}

/** The id that a file would get if it were committed at `path`. Nothing is stored. */
export async function idAsCommitted(tree: string, path: string, content: Buffer): Promise<string> {
  const options = { ...patiently, input: content };
  return (await runGit(tree, ['hash-object', `--path=${path}`, '--stdin'], options)).stdout.trim();
}

/** Stores a file as `git add` would at `path`, with the line ends and filters that apply there. */
export async function writeAsCommitted(tree: string, path: string, content: Buffer): Promise<string> {
  const options = { ...patiently, input: content };
  return (await runGit(tree, ['hash-object', '-w', `--path=${path}`, '--stdin'], options)).stdout.trim();
}
