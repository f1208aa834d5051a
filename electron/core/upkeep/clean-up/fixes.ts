import type { Call } from '#core/kernel/dispatch/call.ts';
import { telarAuthor } from '#core/loom/authorship/author.ts';
import { entriesOf } from '#core/loom/authorship/spans.ts';
import { cardOf } from '#core/loom/cards/cards.ts';
import { requireNode, type NodeRow } from '#core/loom/cards/rows.ts';
import { expectNotDefault } from '#core/queue/claims/default-links.ts';
import { TelarError } from '#shared/errors.ts';
import { oneLine } from '#shared/fields.ts';
import { causes, type Fix } from '#shared/findings.ts';
import { say } from '#shared/messages/say.ts';
import type { Choice } from '#shared/operations/upkeep/clean-up.ts';
import { day, iso } from '#shared/time.ts';
import { nodeIdPattern } from '#shared/vocabulary.ts';
import { asFound, type FindingRow } from './findings.ts';
import { merge } from './merge.ts';
import { linksToRetired, proseFields, successorOf } from './references.ts';
import { Recorder, type FixStep } from './steps.ts';
import { reasonFor } from './trouble.ts';

const postponedBy = 90 * day;

interface Job extends Choice {
  finding: FindingRow;
  node: NodeRow;
}

const performers: Record<Fix, (recorder: Recorder, job: Job) => void> = {
  merge(recorder, { finding, node, swap }) {
    const other = requireNode(recorder.call.db, finding.other ?? node.id);
    if (swap) merge(recorder, other, node);
    else merge(recorder, node, other);
  },
  cancel(recorder, { finding, node }) {
    if (node.status === 'open')
      throw new TelarError('already_claimed', say('cleanUp.beingWorkedOn', { id: node.id }));
    const why =
      finding.proposed_by === null
        ? reasonFor(asFound(finding))
        : say('cleanUp.proposedBy', { proposedBy: finding.proposed_by });
    recorder.holdDependantsOf(node.id);
    recorder.close(node.id, 'cancelled', say('cleanUp.cancelled', { why }));
  },
  close: (recorder, { node }) => recorder.close(node.id, 'closed', say('cleanUp.closed')),
  postpone: (recorder, { node }) =>
    recorder.revise(node.id, { notBefore: iso(recorder.call.now + postponedBy) }),
  retire(recorder, { node }) {
    expectNotDefault(recorder.call.db, node);
    recorder.retire(node);
  },
  fill(recorder, { finding, node, text = '' }) {
    const { fills = 'body' } = causes[finding.cause];
    recorder.revise(node.id, { [fills]: fills === 'role' ? oneLine(text) : text });
  },
  repoint(recorder, { node }) {
    const { db } = recorder.call;
    const card = cardOf(db, node);
    const current = (id: string): string => (successorOf(db, id) === node.id ? id : successorOf(db, id));
    const changes = proseFields.flatMap((field) => {
      const entries = entriesOf(card, field).map((entry) => entry.replaceAll(nodeIdPattern, current));
      return entries.length === 0 ? [] : [[field, field === 'steps' ? entries : entries[0]] as const];
    });
    recorder.revise(node.id, Object.fromEntries(changes), { author: telarAuthor });
  },
  unlink(recorder, { node }) {
    for (const link of linksToRetired(recorder.call.db, node)) recorder.unlink(link);
  },
  always: (recorder, { node }) => recorder.revise(node.id, { always: true }),
  review: (recorder, { node }) => recorder.review(node),
  // What is delegated becomes one work item when the run ends.
  delegate() {},
};

export function chosenFix({ id, cause }: FindingRow, choice: Choice): Fix {
  const { fixes, fills } = causes[cause];
  const { fix = choice.text === undefined ? fixes[0] : 'fill' } = choice;
  if (!fixes.includes(fix)) {
    throw new TelarError('invalid', say('cleanUp.wrongFix', { fix, id }), `It takes ${fixes.join(', ')}.`);
  }
  if (fix === 'fill' && choice.text === undefined) {
    throw new TelarError('invalid', say('cleanUp.textNeeded', { fills: fills ?? '', id }));
  }
  return fix;
}

export function perform(call: Call, finding: FindingRow, choice: Choice): FixStep[] {
  const recorder = new Recorder(call);
  performers[chosenFix(finding, choice)](recorder, {
    ...choice,
    finding,
    node: requireNode(call.db, finding.node),
  });
  return recorder.steps;
}
