import { requireAuthors } from '#core/code/lines/handlers.ts';
import type { LineLedger } from '#core/code/lines/ledger.ts';
import { countFor } from '#core/code/lines/totals.ts';
import type { Handlers } from '#core/kernel/dispatch/call.ts';
import { commitOfLine } from '#core/kernel/git/blame.ts';
import { trailersOf } from '#core/kernel/git/log.ts';
import type { Mask } from '#core/kernel/masking/mask-writes.ts';
import { confidentialAmong } from '#core/loom/confidentiality/confidential.ts';
import { TelarError } from '#shared/errors.ts';
import { say } from '#shared/messages/say.ts';
import type { lineReasonOperations } from '#shared/operations/queue/lines.ts';
import { shortened } from '#shared/shortened.ts';
import { unreadFilesOf } from './unread.ts';
import { reasonFor } from './why.ts';

const longestLineShown = 400;

export function lineReasonHandlers(ledger: LineLedger, mask: Mask): Handlers<typeof lineReasonOperations> {
  return {
    'code.why': {
      async prepare(stage, { line, ...named }) {
        const file = await requireAuthors(ledger, stage, named);
        const [author, last] = [file.authors[line - 1], file.authors.length];
        if (author === undefined)
          throw new TelarError('invalid', say('lines.pastTheEnd', { path: file.path, line, last }));
        // A secret may span lines, so the whole file is masked.
        const text = shortened(
          mask(file.content.toString()).split('\n')[line - 1]?.trim() ?? '',
          longestLineShown,
        );
        const blamed = await commitOfLine(file.tree.top, file.inTree, line);
        const works = blamed ? await trailersOf(file.tree.top, blamed.commit, 'Telar-Work') : [];
        return (call) => {
          // The commit that landed a confidential work may have changed other lines too.
          const isHidden = call.actor.sight === 'public' && confidentialAmong(call.db, works).size > 0;
          const commit = blamed && !isHidden ? { ...blamed, subject: mask(blamed.subject) } : undefined;
          return { path: file.path, line, text, ...reasonFor(call, file, author, commit) };
        };
      },
    },

    'code.unread': {
      async prepare(stage, { project, limit }) {
        const { projects } = await countFor(ledger, stage, project);
        const files = await unreadFilesOf(stage, projects);
        return () => ({ items: files.slice(0, limit), total: files.length });
      },
    },
  };
}
