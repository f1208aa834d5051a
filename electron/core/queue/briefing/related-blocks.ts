import type { ReadCall } from '#core/kernel/dispatch/call.ts';
import { lastReview } from '#core/loom/authorship/ledger.ts';
import { currentRevision } from '#core/loom/cards/cards.ts';
import { lastLines } from '#core/loom/cards/log.ts';
import type { NodeRow } from '#core/loom/cards/rows.ts';
import { relatedTo, type Related } from '#core/queue/related/related.ts';
import { shortened } from '#shared/shortened.ts';
import type { Block } from './blocks.ts';
import { lineBlock } from './log-blocks.ts';
import { cardMark, field } from './markdown.ts';

const section = 'Related earlier work';
const shortCharacters = 300;
const reasonsNamed = 5;

/** `earlier` are the blocks that come before these, and need no repeating. */
export function relatedBlocks(call: ReadCall, work: NodeRow, earlier: Block[]): Block[] {
  const known = new Set(earlier.flatMap(({ node }) => node?.id ?? []));
  const said = new Set(earlier.flatMap(({ line }) => line ?? []));
  return relatedTo(call, work, known).map((related) => relatedBlock(call, related, said));
}

function relatedBlock(call: ReadCall, { work, paths, words }: Related, said: ReadonlySet<number>): Block {
  const { db } = call;
  const revision = currentRevision(db, work);
  const short = [
    `### ${work.id}: ${shortened(work.title, shortCharacters)}${cardMark(call, work.id, revision)}`,
    ...field('Here because it changed', paths.slice(0, reasonsNamed)),
    ...field(paths.length > 0 ? 'Words in common' : 'Here for the words', words.slice(0, reasonsNamed)),
  ];
  const lines = [
    ...lastLines(db, work.id, 'decision', 2).toReversed(),
    ...lastLines(db, work.id, 'learned', 1),
  ]
    .filter(({ id }) => !said.has(id))
    .map((row) => lineBlock(call, section, row, lastReview(db, work.id).line));
  const text = [
    ...short,
    ...field('Result', shortened(revision.card.result ?? '', shortCharacters)),
    ...lines.map((line) => line.short ?? line.text),
  ];
  return { section, text: text.join('\n'), short: short.join('\n'), how: `telar node get ${work.id}` };
}
