import { sliceByTokens } from 'tokenx';
import type { ReadCall } from '#core/kernel/dispatch/call.ts';
import { cardOf, currentRevision } from '#core/loom/cards/cards.ts';
import type { NodeRow } from '#core/loom/cards/rows.ts';
import { shownTo } from '#core/loom/confidentiality/visibility.ts';
import { targetsOf } from '#core/loom/links/graph.ts';
import { unansweredComments } from '#core/queue/review/comments.ts';
import { criteriaOf } from '#core/queue/work/criteria.ts';
import { dayOrMoment } from '#shared/time.ts';
import type { Applicable } from './applicable.ts';
import type { Block, Section } from './blocks.ts';
import { ancestorBlock, blockerBlock, procedureBlock, resourceBlock } from './card-blocks.ts';
import type { CodePlaces } from './code-places.ts';
import { lessonBlocks } from './lesson-blocks.ts';
import { actionBlocks, answerBlocks, logBlocks, lineBlock } from './log-blocks.ts';
import { cardMark, field, quote } from './markdown.ts';
import { planBlocks } from './plan-blocks.ts';
import { evidenceDue, profileBlocks } from './profile-blocks.ts';
import { relatedBlocks } from './related-blocks.ts';

/** All that a first page would say besides its rules, if it had the room. */
export interface Material {
  heading: string;
  /** The brief, whose short form is its first `tokens`. */
  brief(tokens: number): Block | undefined;
  criteria: Block[];
  /** Most important first. */
  rest: Block[];
  olderLines: [Section, number][];
  closing: string;
}

const titleCharacters = 300;
const mostBlockers = 100;

export function gatherMaterial(
  call: ReadCall,
  work: NodeRow,
  applicable: Applicable,
  places: CodePlaces,
): Material {
  const { id } = work;
  const revision = currentRevision(call.db, work);
  const { card } = revision;
  const how = `telar node get ${id}`;
  const criteria = criteriaOf(work, card);
  const answers = logBlocks(call, id, 'From the owner', ['resumed', 'reopened']);
  const notes = logBlocks(call, id, 'Notes', ['note']);
  const decisions = logBlocks(call, id, 'Decisions', ['decision']);
  const actions = actionBlocks(call, id);
  const place = places.get(id);
  const plan = planBlocks(call, work, applicable.ancestors);
  const blockers = call.db.all(targetsOf(id, 'blocked_by').where(shownTo(call.actor)).limit(mostBlockers));

  const facts = [
    `Status ${work.status}, priority ${card.priority}, version ${work.version}.`,
    ...field('Labels', card.labels),
    ...field('Paths that it will write', card.paths),
    ...field('Due', card.due && dayOrMoment(card.due)),
    ...field('Found during', card.origin),
    ...field('Result', card.result),
    ...field('Verification', card.verification),
  ].join('\n');
  const title = card.title.length > titleCharacters ? `${card.title.slice(0, titleCharacters)}…` : card.title;
  const brief = [title === card.title ? '' : card.title, card.body.trim()].filter(Boolean).join('\n\n');
  const met = criteria.length === 0 ? '' : ` --met ${criteria.map(({ number }) => number).join(',')}`;

  const verify =
    applicable.rules.some((rule) => cardOf(call.db, rule).check) ||
    evidenceDue(call.db, work).some(({ command }) => command)
      ? 'telar verify, then '
      : '';

  const linked: Block[] = [
    { section: 'Brief', text: facts, how },
    ...profileBlocks(call, work),
    ...logBlocks(call, id, 'Handoffs and reviews', ['handoff', 'rejected', 'accepted']).blocks,
    ...(place ? [{ section: 'Its code so far' as const, text: place, how: `telar work changes ${id}` }] : []),
    ...unansweredComments(call.db, id).map((line) => lineBlock(call, 'Comments on its code', line, 0)),
    ...answerBlocks(call, id),
    ...answers.blocks,
    ...notes.blocks.slice(0, 5),
    ...plan.fromOwner.slice(0, 5),
    ...applicable.resources.map((resource) => resourceBlock(call, resource)),
    ...applicable.procedures.map((procedure) => procedureBlock(call, procedure)),
    ...blockers.map((blocker) => blockerBlock(call, blocker, places.get(blocker.id))),
    ...actions.blocks.slice(0, 3),
    ...decisions.blocks,
    ...plan.fromAgents.slice(0, 10),
    ...plan.results,
    ...plan.fromOwner.slice(5),
    ...lessonBlocks(call, [...applicable.resources, ...applicable.procedures]),
    ...notes.blocks.slice(5),
    ...actions.blocks.slice(3),
    ...applicable.ancestors.map((ancestor) => ancestorBlock(call, ancestor)),
    ...plan.fromAgents.slice(10),
  ];

  return {
    heading: `# ${id}: ${title}${cardMark(call, id, revision)}`,
    brief(tokens) {
      if (brief === '') return undefined;
      const text = quote(brief);
      const start = sliceByTokens(text.slice(0, tokens * 10), 0, tokens);
      return { section: 'Brief', order: 1, text, short: start === text ? text : `${start}…`, how };
    },
    criteria: criteria.map(({ number, text, met: isMet }) => ({
      section: 'Criteria',
      text: `${number}. [${isMet ? 'x' : ' '}] ${text}`,
      how,
    })),
    rest: [...linked, ...relatedBlocks(call, work, linked)],
    olderLines: [
      ['Notes', notes.beyond],
      ['Decisions', decisions.beyond],
      ['Last actions', actions.beyond],
    ],
    closing:
      `When it is done: ${verify}telar work close ${id} "RESULT" "HOW TO VERIFY IT"${met}\n` +
      'Add --learned "TEXT" if the next agent should know something that this briefing did not say.',
  };
}
