import { chosenProject } from '#core/identity/projects/locate.ts';
import type { Call, Handlers } from '#core/kernel/dispatch/call.ts';
import { Slices } from '#core/kernel/dispatch/slices.ts';
import { editNode } from '#core/loom/cards/editing.ts';
import { appendLine } from '#core/loom/cards/log.ts';
import { requireNode, type NodeRow } from '#core/loom/cards/rows.ts';
import { isDraft } from '#core/queue/plans/plans.ts';
import { cancelWork, unclosedParts } from '#core/queue/work/cancelling.ts';
import { dropHold, putOnHold } from '#core/queue/work/holds.ts';
import { holdOn, settle } from '#core/queue/work/readiness.ts';
import { say } from '#shared/messages/say.ts';
import type { sortingOperations } from '#shared/operations/upkeep/sorting.ts';
import type { SortingChoice } from '#shared/vocabulary.ts';
import { listPile } from './piles.ts';

/** One choice for some work, and the other work that it has put on hold so far. */
interface Sorting {
  ids: ReadonlySet<string>;
  held: Set<string>;
}

/** Says whether the choice fitted the work. */
type Choice = (call: Call, work: NodeRow, sorting: Sorting) => boolean;

const prioritise =
  (priority: number): Choice =>
  (call, work) => {
    if (work.priority !== priority) editNode(call, work, { priority }, {});
    return true;
  };

const choices: Record<SortingChoice, Choice> = {
  first: prioritise(1),
  later: prioritise(4),

  hold(call, { id }) {
    if (holdOn(call.db, id)) return false;
    putOnHold(call, id, { evidence: say('log.sortedAside'), needed: say('log.decideAgain') });
    return true;
  },

  resume(call, { id }) {
    if (isDraft(call.db, id) || !dropHold(call, id)) return false;
    appendLine(call, id, { kind: 'resumed', text: say('log.holdLifted'), boilerplate: true });
    settle(call, [id]);
    return true;
  },

  // A parent takes its parts with it, so it goes only if they were all chosen too.
  cancel(call, work, { ids, held }) {
    const isChosen = ({ id }: { id: string }): boolean =>
      ids.has(id) && isUnstarted(requireNode(call.db, id));
    if (!unclosedParts(call.db, work.id).every(isChosen)) return false;
    for (const id of cancelWork(call, work, say('log.sortedOut'))) held.add(id);
    return true;
  },
};

const isUnstarted = ({ status }: NodeRow): boolean => status === 'pending' || status === 'blocked';

export const sortingHandlers: Handlers<typeof sortingOperations> = {
  'import.piles': (call, input) =>
    listPile(call, { ...input, project: chosenProject(call.db, call.place, input.project) }),

  'import.sort': {
    async prepare(stage, { choice, ids }) {
      const sorting: Sorting = { ids: new Set(ids), held: new Set() };
      const works = stage.read(({ db }) => [...sorting.ids].map((id) => requireNode(db, id, 'work')));
      const passedOver: string[] = [];
      await new Slices(stage).write(works, (call, before) => {
        const work = requireNode(call.db, before.id);
        const wentWithParent = work.cancelled > before.cancelled;
        if (!wentWithParent && !(isUnstarted(work) && choices[choice](call, work, sorting)))
          passedOver.push(work.id);
      });
      return ({ db }) => ({
        changed: works.length - passedOver.length,
        passedOver,
        held: [...sorting.held].filter((id) => holdOn(db, id)),
      });
    },
  },
};
