import { execFile } from 'node:child_process';
import { whereIsCode } from '#core/code/changes/whereabouts.ts';
import { sumOfWork } from '#core/code/changes/work-changes.ts';
import type { Workshop } from '#core/code/trees/workshop.ts';
import type { Handlers, Stage } from '#core/kernel/dispatch/call.ts';
import { requireNode, toSummary } from '#core/loom/cards/rows.ts';
import { readCursor, toPage } from '#db/paging.ts';
import { query } from '#db/query.ts';
import { TelarError } from '#shared/errors.ts';
import { say } from '#shared/messages/say.ts';
import type { LaunchWorktree, worktreeOperations } from '#shared/operations/hosts/worktrees.ts';
import { discardWorktree, isInUse } from './removal.ts';
import { worktreeOf, type WorktreeRow } from './worktrees.ts';

/** `du` prints a total even where it could not read every folder. */
function bytesIn(folder: string): Promise<number | undefined> {
  return new Promise((resolve) =>
    execFile('du', ['-sk', folder], (_error, stdout) => resolve(Number.parseInt(stdout) * 1024 || undefined)),
  );
}

export function worktreeHandlers(workshop: Workshop): Handlers<typeof worktreeOperations> {
  async function present(stage: Stage, { work, folder, branch }: WorktreeRow): Promise<LaunchWorktree> {
    const locate = async (): Promise<LaunchWorktree['code']> => {
      const { trees } = await sumOfWork(workshop, stage, work);
      return workshop.withStore((store) => whereIsCode(store, trees));
    };
    const [bytes, code] = await Promise.all([bytesIn(folder), locate().catch(() => undefined)]);
    return stage.read(({ db }) => ({
      work: toSummary(requireNode(db, work)),
      folder,
      branch,
      bytes,
      code,
      inUse: isInUse(db, work),
    }));
  }

  return {
    'worktree.list': {
      async prepare(stage, { limit, cursor = '0' }) {
        const made = query
          .selectFrom('worktrees')
          .innerJoin('nodes', 'id', 'work')
          .selectAll('worktrees')
          .select('key');
        const rows = stage.read(({ db }) =>
          db.all(
            made
              .where('key', '>', readCursor(cursor, 1)[0])
              .orderBy('key')
              .limit(limit + 1),
          ),
        );
        const page = toPage(
          rows,
          limit,
          ({ key }) => [key],
          (row) => row,
        );
        const items: LaunchWorktree[] = [];
        for (const row of page.items) items.push(await present(stage, row));
        return () => ({ ...page, items });
      },
    },

    'worktree.discard': {
      async prepare(stage, { work }) {
        const worktree = stage.read(({ db }) => worktreeOf(db, work));
        if (worktree === undefined)
          throw new TelarError('not_found', say('launches.noWorktree', { work }), 'telar worktree list');
        const snapshot = await discardWorktree(workshop, stage, worktree);
        return () => ({ snapshot });
      },
    },
  };
}
