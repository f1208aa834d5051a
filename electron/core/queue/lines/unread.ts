import { countedFilesIn } from '#core/code/lines/counting/counted-files.ts';
import type { Books } from '#core/kernel/dispatch/call.ts';
import type { UnreadFile } from '#shared/operations/queue/lines.ts';
import { iso } from '#shared/time.ts';
import { rulesCovering } from './rules.ts';

/** The files with unread lines, in the order in which they deserve to be read. */
export async function unreadFilesOf(books: Books, projects: string[]): Promise<UnreadFile[]> {
  const files: UnreadFile[] = [];
  for (const project of projects)
    for await (const page of countedFilesIn(books, project))
      books.read((call) => {
        for (const { path, ai_unreviewed: unread, edits, unread_since: since } of page)
          if (since !== null)
            files.push({
              project,
              path,
              unread,
              edits,
              since: iso(since),
              rules: rulesCovering(call, { project, path }),
            });
      });
  const isCovered = ({ rules }: UnreadFile): number => Math.sign(rules.length);
  return files.sort((a, b) => isCovered(b) - isCovered(a) || b.edits - a.edits || b.unread - a.unread);
}
