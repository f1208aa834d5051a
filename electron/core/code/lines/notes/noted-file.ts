import type { Writer } from '#db/store.ts';
import type { Row } from '#db/tables.ts';
import { human, isAi, type Author } from '../matching/author.ts';
import { passagesAround } from '../matching/passage.ts';
import { positionsIn, type Print } from '../matching/text.ts';
import { addAiAuthor } from '../memory/ai-authors.ts';
import { keepPassage } from '../memory/passages.ts';
import { outdateCount } from '../memory/versions.ts';
import type { ProjectFile } from '../project-file.ts';
import { hostOf, type Attestation, type NotedAgent } from './format.ts';

export type NoteFault = NonNullable<Row<'read_notes'>['fault']>;

/** What one note says of one file. */
export interface NotedFile {
  commit: string;
  at: number;
  /** As the commit has it. */
  path: string;
  file: ProjectFile;
  entries: Attestation[];
}

/** `prints` are those of the file in that commit. Returns what is wrong with the note, if anything. */
export function keepNotedFile(
  db: Writer,
  { commit, at, file, entries }: NotedFile,
  prints: Print[],
): NoteFault | undefined {
  const spans = entries.flatMap((entry) => entry.spans).sort((a, b) => a.start - b.start);
  if (spans.some(({ end }) => end > prints.length)) return 'damaged';

  const agents = new Map<string, Author>();
  function authorOf({ tool, id }: Partial<NotedAgent>): Author {
    const unseen = { work: null, change: null, shown_path: null, read_at: null };
    const agent = { host: tool === undefined ? null : hostOf(tool), session: id ?? null };
    const author =
      agents.get(`${tool} ${id}`) ?? addAiAuthor(db, { ...file, ...agent, ...unseen, at, head: commit });
    agents.set(`${tool} ${id}`, author);
    return author;
  }

  const authors = prints.map((): Author | null => null);
  const disputed = new Set<number>();
  for (const entry of entries) {
    const author = entry.by === 'human' ? human : authorOf(entry.by);
    for (const line of positionsIn(entry.spans)) {
      // Between two agents the last stands, as in git-ai. Between an agent and a person, nobody can say.
      if (isAi(authors[line] ?? author) !== isAi(author)) disputed.add(line);
      authors[line] = author;
    }
  }
  for (const line of disputed) authors[line] = null;

  for (const passage of passagesAround({ prints, authors }, spans))
    keepPassage(db, { ...passage, ...file, kind: 'noted', step: commit });
  outdateCount(db, file);
  return disputed.size > 0 ? 'overlapping' : undefined;
}
