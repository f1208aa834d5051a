import { repositoryOf } from '#core/code/trees/tree.ts';
import { addNotes, notesIn } from '#core/kernel/git/notes.ts';
import { commitNamed } from '#core/kernel/git/refs.ts';
import { commitsAmong } from '#core/kernel/git/rev-list.ts';
import { TelarError } from '#shared/errors.ts';
import { say } from '#shared/messages/say.ts';
import type { Output } from '#shared/operations/index.ts';
import { aiLinesIn, type CommittedLine } from '../commits.ts';
import { inChunks } from '../contents.ts';
import type { Span } from '../matching/text.ts';
import type { Memory } from '../memory/recollection.ts';
import { canBeNoted, formatNote, notesRef, toolOf } from './format.ts';

const mostCommits = 1000;
const commitsAtOnce = 20;

/** Gives a note to each commit of HEAD that added an AI's lines. One that has a note keeps it, whoever wrote that. */
export async function writeNotes(
  memory: Memory,
  top: string,
  { since, dryRun }: { since?: string; dryRun?: boolean },
): Promise<Output<'code.notes'>> {
  if (repositoryOf(top) === undefined) throw new TelarError('invalid', say('lines.noRepository', { top }));
  const base = since && (await commitNamed(top, since));
  if (since && !base) throw new TelarError('not_found', say('lines.noSuchCommit', { commit: since }));
  const [commits, noted] = await Promise.all([
    commitsAmong(top, ['HEAD', ...(base ? [`^${base}`] : [])], mostCommits),
    notesIn(top, notesRef),
  ]);

  const notes = new Map<string, string>();
  const written: Output<'code.notes'>['commits'] = [];
  for (const some of inChunks(
    commits.filter((commit) => !noted.has(commit)),
    commitsAtOnce,
  )) {
    const lines = await aiLinesIn(
      memory,
      top,
      some.map((to) => ({ from: undefined, to })),
    );
    for (const [commit, ofCommit] of Map.groupBy(
      lines.filter(({ path }) => canBeNoted(path)),
      (line) => line.commit,
    )) {
      notes.set(commit, noteOf(commit, ofCommit));
      written.push({ commit, lines: ofCommit.length });
    }
  }
  if (notes.size > 0 && !dryRun)
    await addNotes(
      top,
      notesRef,
      notes,
      memory.books.read(({ now }) => now),
    );
  return { commits: written, alreadyNoted: commits.filter((commit) => noted.has(commit)).length };
}

function noteOf(commit: string, lines: CommittedLine[]): string {
  const entries = Map.groupBy(lines, ({ path, author }) =>
    JSON.stringify([path, author.host, author.session]),
  );
  return formatNote(
    commit,
    [...entries.values()].flatMap(([first, ...others]) => {
      if (first === undefined) return [];
      const { path, author } = first;
      const by = { tool: toolOf(author.host), id: author.session ?? 'unknown' };
      return { path, by, spans: spansOf([first, ...others].map(({ line }) => line)) };
    }),
  );
}

function spansOf(lines: number[]): Span[] {
  const spans: Span[] = [];
  for (const line of lines) {
    const last = spans.at(-1);
    if (last?.end === line) last.end++;
    else spans.push({ start: line, end: line + 1 });
  }
  return spans;
}
