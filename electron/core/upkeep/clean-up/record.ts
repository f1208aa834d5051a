import type { Call } from '#core/kernel/dispatch/call.ts';
import { telarAuthor } from '#core/loom/authorship/author.ts';
import { createNode } from '#core/loom/cards/cards.ts';
import { appendLine, appendTelarLine } from '#core/loom/cards/log.ts';
import { requireNode } from '#core/loom/cards/rows.ts';
import { settle } from '#core/queue/work/readiness.ts';
import { query } from '#db/query.ts';
import { findingKinds, type Fix } from '#shared/findings.ts';
import { say } from '#shared/messages/say.ts';
import { storedWording } from '#shared/messages/stored.ts';
import type { Health } from '#shared/operations/upkeep/clean-up.ts';
import { iso } from '#shared/time.ts';
import type { Message } from '#shared/wording.ts';
import type { Said } from '#shared/wording.ts';
import { stepsOf } from './decisions.ts';
import { allFindings, asFound, type FindingRow } from './findings.ts';
import { recordTexts, type RecordTexts } from './record-texts.ts';
import { healthOf, requireOpenRun, type CleanUpRow } from './runs.ts';
import { reasonFor, type Found } from './trouble.ts';

/** More would not fit a brief, nor one agent's sitting. The next scan finds the rest again. */
const mostDelegated = 200;

const deeds: Record<Exclude<Fix, 'merge'>, Message> = {
  cancel: say('cleanUp.didCancel'),
  close: say('cleanUp.didClose'),
  postpone: say('cleanUp.didPostpone'),
  retire: say('cleanUp.didRetire'),
  fill: say('cleanUp.didFill'),
  repoint: say('cleanUp.didRepoint'),
  unlink: say('cleanUp.didUnlink'),
  always: say('cleanUp.didAlways'),
  review: say('cleanUp.didReview'),
  delegate: say('cleanUp.didDelegate'),
};

/** Ends the run under way as a closed work item, given what a last scan found. */
export function finishRun(call: Call, left: Found[]): CleanUpRow {
  const { db, now } = call;
  const run = requireOpenRun(db);
  const after = healthOf(db, left);
  const decided = db.all(
    allFindings.where('run', '=', run.id).where('decided_at', 'is not', null).orderBy('decided_at'),
  );
  const count = (state: string): number => decided.filter((finding) => finding.state === state).length;
  const result = say('cleanUp.tally', {
    applied: count('applied'),
    kept: count('kept'),
    skipped: count('skipped'),
  });
  const texts = recordTexts(db);
  const card = {
    title: texts.title(iso(run.started_at).slice(0, 10)),
    body: comparison(JSON.parse(run.before) as Health, after, texts),
    labels: ['collector'],
    result: result.text,
    verification: texts.verification,
  };
  const work = createNode(call, {
    type: 'work',
    project: null,
    author: telarAuthor,
    status: 'closed',
    card,
  }).id;
  const log = (kind: 'started' | 'action', text: Message, at: number): void =>
    void appendLine(call, work, { kind, text, at, author: telarAuthor, boilerplate: true });
  log('started', say('cleanUp.scanned', { run: run.id }), run.started_at);
  for (const finding of decided)
    log(
      'action',
      say('cleanUp.decided', { deed: deedOf(finding), finding: finding.id, kind: finding.kind }),
      finding.decided_at ?? now,
    );
  appendTelarLine(call, work, 'closed', result);

  const follow_up = delegate(
    call,
    work,
    decided.filter(({ fix }) => fix === 'delegate'),
  );
  const undecided = query.updateTable('findings').where('run', '=', run.id).where('state', '=', 'open');
  db.run(undecided.set({ run: null }).where('kind', '=', 'proposal'));
  db.run(query.deleteFrom('findings').where('run', '=', run.id).where('state', '=', 'open'));
  const end = { finished_at: now, work, follow_up, after: JSON.stringify(after) };
  return db.returning(query.updateTable('collections').set(end).where('id', '=', run.id).returningAll());
}

/** Names nodes by id alone, since any agent may read the log and some of them may be confidential. */
function deedOf(finding: FindingRow): Message {
  const { state, fix, node, other } = finding;
  const nodes = other === null ? node : say('cleanUp.pair', { node, other });
  if (fix === null)
    return state === 'kept'
      ? say('cleanUp.didKeep', { nodes })
      : say('cleanUp.didSkip', { nodes, skipped: whySkipped(finding) });
  if (fix !== 'merge') return say('kernel.phrase', { first: deeds[fix], second: node });
  const isSwapped = stepsOf(finding).some(
    (step) => 'link' in step && step.link.relation === 'replaces' && step.link.to === node,
  );
  return isSwapped
    ? say('cleanUp.didMerge', { from: node, into: other ?? '' })
    : say('cleanUp.didMerge', { from: other ?? '', into: node });
}

function whySkipped({ skipped, skipped_wording }: FindingRow): Said {
  const wording = storedWording(skipped, skipped_wording);
  return wording ? { text: skipped ?? '', wording } : (skipped ?? '');
}

function comparison(before: Health, after: Health, texts: RecordTexts): string {
  const row = (name: string, figure: (health: Health) => number): string =>
    `| ${name} | ${figure(before)} | ${figure(after)} |`;
  return [
    texts.columns,
    '| --- | ---: | ---: |',
    ...findingKinds
      .filter((kind) => before.findings[kind] ?? after.findings[kind])
      .map((kind) => row(texts.findings(kind), ({ findings }) => findings[kind] ?? 0)),
    row(texts.liveCards, ({ liveNodes }) => liveNodes),
    row(texts.unreviewed, ({ shares }) => shares.aiUnreviewed),
  ].join('\n');
}

function delegate(call: Call, origin: string, findings: FindingRow[]): string | undefined {
  if (findings.length === 0) return undefined;
  const listed = findings.slice(0, mostDelegated);
  const texts = recordTexts(call.db);
  const body = [
    `${texts.brief}\n`,
    ...listed.map((finding) => `- ${texts.reason(reasonFor(asFound(finding)))}`),
    ...(findings.length > listed.length ? [`\n${texts.more}`] : []),
  ].join('\n');
  const { id } = createNode(call, {
    type: 'work',
    project: null,
    author: telarAuthor,
    confidential: listed.some(({ node }) => requireNode(call.db, node).confidential),
    card: { title: texts.mend, body, labels: ['collector'], origin },
  });
  settle(call, [id]);
  return id;
}
