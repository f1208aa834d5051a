import type { Call } from '#core/kernel/dispatch/call.ts';
import { readRevision } from '#core/loom/cards/cards.ts';
import { requireNode } from '#core/loom/cards/rows.ts';
import { wordingOfResult } from '#core/queue/work/state.ts';
import type { Reader } from '#db/store.ts';
import type { Choice, FixEffect } from '#shared/operations/upkeep/clean-up.ts';
import { expectUnchanged, stepsOf } from './decisions.ts';
import type { FindingRow } from './findings.ts';
import { perform } from './fixes.ts';
import type { FixStep } from './steps.ts';

/** Thrown to roll a savepoint back, with what was seen inside it. */
class Rehearsed extends Error {
  readonly effect: FixEffect;

  constructor(effect: FixEffect) {
    super('A rehearsal ended.');
    this.effect = effect;
  }
}

/** Performs the real fix and rolls it back, so a preview cannot differ from what applying does. */
export function preview(call: Call, finding: FindingRow, choice: Choice): FixEffect {
  if (finding.state === 'applied') return effectOf(call.db, stepsOf(finding));
  expectUnchanged(call, finding);
  const unheard: Call = { ...call, changed() {}, emit() {}, notify() {} };
  try {
    return call.db.savepoint<FixEffect>(() => {
      throw new Rehearsed(effectOf(call.db, perform(unheard, finding, choice)));
    });
  } catch (thrown) {
    if (thrown instanceof Rehearsed) return thrown.effect;
    throw thrown;
  }
}

function effectOf(db: Reader, steps: FixStep[]): FixEffect {
  const effect: FixEffect = { cards: [], linked: [], unlinked: [], marks: [] };
  for (const step of steps) {
    if ('link' in step) effect[step.did].push(step.link);
    else if (step.did !== 'revised') effect.marks.push({ id: step.id, mark: step.did });
    else {
      const { id, from } = step;
      const after = readRevision(db, id, from + 1).card;
      effect.cards.push({
        id,
        before: readRevision(db, id, from).card,
        after,
        resultWording: wordingOfResult(db, requireNode(db, id), after),
      });
    }
  }
  return effect;
}
