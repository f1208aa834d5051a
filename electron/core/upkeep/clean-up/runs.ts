import type { Call, ReadCall, Stage } from '#core/kernel/dispatch/call.ts';
import { Slices } from '#core/kernel/dispatch/slices.ts';
import { totals } from '#core/loom/authorship/ledger.ts';
import { nextId } from '#db/ids.ts';
import { query } from '#db/query.ts';
import type { Reader } from '#db/store.ts';
import type { Row } from '#db/tables.ts';
import { TelarError } from '#shared/errors.ts';
import { findingKinds, undecidedStates, type FindingState } from '#shared/findings.ts';
import { say } from '#shared/messages/say.ts';
import type { Health, CleanUp } from '#shared/operations/upkeep/clean-up.ts';
import { day, iso } from '#shared/time.ts';
import type { CodeScan } from './code.ts';
import { allFindings, asFound, identityOf, storeFinding } from './findings.ts';
import { countByKind, scanLoom } from './scan.ts';
import type { Found } from './trouble.ts';

export type CleanUpRow = Row<'collections'>;

const betweenRuns = 30 * day;

export const latestRuns = query.selectFrom('collections').selectAll().orderBy('key', 'desc');

export function openRun(db: Reader): CleanUpRow | undefined {
  const latest = db.get(latestRuns);
  return latest?.finished_at === null ? latest : undefined;
}

export function requireOpenRun(db: Reader): CleanUpRow {
  const run = openRun(db);
  if (run === undefined) throw new TelarError('conflict', say('cleanUp.noRun'), 'telar gc start --owner');
  return run;
}

/** A month after the last run ended or, before the first, after the loom began. */
export function dueAt({ db, now }: ReadCall): number {
  const lastEnd = db.get(latestRuns.where('finished_at', 'is not', null))?.finished_at;
  const first = query.selectFrom('nodes').select('created_at').where('key', '=', 1);
  return (lastEnd ?? db.get(first)?.created_at ?? now) + betweenRuns;
}

export function countWaitingProposals(db: Reader): number {
  const findings = query.selectFrom('findings').select((eb) => eb.fn.countAll<number>().as('count'));
  return db.one(findings.where('run', 'is', null).where('kind', '=', 'proposal').where('state', '=', 'open'))
    .count;
}

export function healthOf(db: Reader, found: Found[]): Health {
  const nodes = query.selectFrom('nodes').select((eb) => eb.fn.countAll<number>().as('count'));
  const liveNodes = db.one(nodes.where('status', 'not in', ['closed', 'retired'])).count;
  return { findings: countByKind(found), liveNodes, shares: totals(db) };
}

/** Begins a run with what a scan finds. In a run under way, the scan takes the place of what was undecided. */
export async function startRun(stage: Stage, scanCode: CodeScan): Promise<string> {
  const found = await scanLoom(stage, scanCode);
  const { run, decided } = await stage.write((call) => {
    const { id } = openRun(call.db) ?? beginRun(call, found);
    clearUndecided(call, id);
    const delegated = call.db.all(allFindings.where('run', '=', id).where('fix', '=', 'delegate'));
    return { run: id, decided: new Set(delegated.map(asFound).map(identityOf)) };
  });
  const fresh = found.filter((each) => !decided.has(identityOf(each)));
  await new Slices(stage).write(fresh, (call, each) => storeFinding(call, each, { run }));
  return run;
}

function beginRun({ db, now }: Call, found: Found[]): CleanUpRow {
  const row = { id: nextId(db, 'run'), started_at: now, before: JSON.stringify(healthOf(db, found)) };
  return db.returning(query.insertInto('collections').values(row).returningAll());
}

function clearUndecided({ db }: Call, run: string): void {
  const scanned = query.deleteFrom('findings').where('kind', '!=', 'proposal');
  db.run(scanned.where('run', '=', run).where('state', 'in', undecidedStates));
  const proposals = query.updateTable('findings').where('run', 'is', null).where('kind', '=', 'proposal');
  db.run(proposals.set({ run }).where('state', '=', 'open'));
}

export function presentRun(db: Reader, run: CleanUpRow): CleanUp {
  const counts = db.all(
    query
      .selectFrom('findings')
      .select((eb) => ['kind', 'state', eb.fn.countAll<number>().as('count')])
      .where('run', '=', run.id)
      .groupBy(['kind', 'state']),
  );
  const steps = findingKinds.map((kind) => {
    const count = (state: FindingState): number =>
      counts.find((row) => row.kind === kind && row.state === state)?.count ?? 0;
    const undecided = count('open') + count('skipped');
    return { kind, undecided, applied: count('applied'), kept: count('kept'), resolved: count('resolved') };
  });
  return {
    id: run.id,
    startedAt: iso(run.started_at),
    finishedAt: iso(run.finished_at),
    work: run.work ?? undefined,
    followUp: run.follow_up ?? undefined,
    before: JSON.parse(run.before) as Health,
    after: run.after === null ? undefined : (JSON.parse(run.after) as Health),
    steps,
  };
}
