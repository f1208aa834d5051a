import type { Books } from '#core/kernel/dispatch/call.ts';
import type { Output } from '#shared/operations/index.ts';
import { sumOfLines } from '#shared/shares.ts';
import { countedFilesIn, sharesOf, type HostCounts } from './counted-files.ts';

type CodeMap = Output<'code.map'>;

const mostEntries = 500;

/** What a folder of a project holds, the most unread first. */
export async function mapOf(books: Books, project: string, folder: string): Promise<CodeMap> {
  const prefix = folder && `${folder}/`;
  const entries = new Map<string, CodeMap['entries'][number]>();
  const hosts = new Map<string, CodeMap['hosts'][number]>();
  let leftOut = 0;
  for await (const files of countedFilesIn(books, project, folder))
    for (const file of files) {
      if (file.left_out !== null) {
        leftOut++;
        continue;
      }
      const [name = '', below] = file.path.slice(prefix.length).split('/', 2);
      const known = entries.get(name);
      entries.set(name, {
        ...sumOfLines([sharesOf(file), ...(known ? [known] : [])]),
        path: prefix + name,
        kind: below === undefined ? 'file' : 'folder',
      });
      for (const [host, [read, unread]] of Object.entries(JSON.parse(file.hosts ?? '{}') as HostCounts)) {
        const { aiReviewed = 0, aiUnreviewed = 0 } = hosts.get(host) ?? {};
        hosts.set(host, { host, aiReviewed: aiReviewed + read, aiUnreviewed: aiUnreviewed + unread });
      }
    }
  const mostUnread = (a: { aiUnreviewed: number }, b: { aiUnreviewed: number }): number =>
    b.aiUnreviewed - a.aiUnreviewed;
  return {
    ...sumOfLines([...entries.values()]),
    entries: [...entries.values()].sort(mostUnread).slice(0, mostEntries),
    more: Math.max(0, entries.size - mostEntries),
    hosts: [...hosts.values()].sort(mostUnread),
    leftOut,
  };
}
