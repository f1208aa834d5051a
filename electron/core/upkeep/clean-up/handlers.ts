import pLimit from 'p-limit';
import { chosenProject } from '#core/identity/projects/locate.ts';
import type { Call, Handler, Handlers, Stage } from '#core/kernel/dispatch/call.ts';
import { Slices } from '#core/kernel/dispatch/slices.ts';
import { requireNode } from '#core/loom/cards/rows.ts';
import { readCursor, toPage } from '#db/paging.ts';
import type { Reader } from '#db/store.ts';
import { TelarError } from '#shared/errors.ts';
import { causes, undecidedStates } from '#shared/findings.ts';
import { say } from '#shared/messages/say.ts';
import type { ValidInput } from '#shared/operations/index.ts';
import type { cleanUpOperations, Finding } from '#shared/operations/upkeep/clean-up.ts';
import { iso } from '#shared/time.ts';
import type { CodeScan } from './code.ts';
import { applyFix, applyOrSkip, keep, undo } from './decisions.ts';
import {
  allFindings,
  presentFinding,
  presentSighting,
  requireFinding,
  storeFinding,
  type FindingRow,
} from './findings.ts';
import { chosenFix } from './fixes.ts';
import { expectMergeable } from './merge.ts';
import { preview } from './preview.ts';
import { propose } from './proposals.ts';
import { finishRun } from './record.ts';
import {
  countWaitingProposals,
  dueAt,
  latestRuns,
  openRun,
  presentRun,
  requireOpenRun,
  startRun,
} from './runs.ts';
import { countByKind, scanLoom } from './scan.ts';
import { foundOn, type Found } from './trouble.ts';

export function cleanUpHandlers(scanCode: CodeScan): Handlers<typeof cleanUpOperations> {
  // Two starts at once would each store the same findings.
  const inTurn = pLimit(1);
  return {
    'gc.scan': scanHandler(scanCode),

    'gc.propose': (call, input) => presentFinding(call.db, propose(call, input)),

    'gc.merge'(call, input) {
      const { db } = call;
      const pair = [requireNode(db, input.keep), requireNode(db, input.retire)] as const;
      expectMergeable(db, ...pair);
      // It is stored as a finding, which is what an undo names.
      const finding = storeFinding(call, foundOn(db, { cause: 'named' }, ...pair), { run: openRun(db)?.id });
      return presentFinding(db, applyFix(call, finding, {}));
    },

    'gc.start': {
      async prepare(stage) {
        const id = await inTurn(() => startRun(stage, scanCode));
        return (call) => {
          call.changed(id);
          return presentRun(call.db, requireOpenRun(call.db));
        };
      },
    },

    'gc.runs'(call, { limit, cursor }) {
      const { db } = call;
      const runs = cursor === undefined ? latestRuns : latestRuns.where('key', '<', readCursor(cursor, 1)[0]);
      const page = toPage(
        db.all(runs.limit(limit + 1)),
        limit,
        ({ key }) => [key],
        (run) => presentRun(db, run),
      );
      return { ...page, dueAt: iso(dueAt(call)), proposals: countWaitingProposals(db) };
    },

    'gc.findings'({ db }, { run, kind, state, limit, cursor }) {
      const id = db.get(run === undefined ? latestRuns : latestRuns.where('id', '=', run))?.id;
      if (id === undefined)
        throw new TelarError(
          'not_found',
          run === undefined ? say('cleanUp.noRunYet') : say('kernel.notFound', { id: run }),
          'telar gc start --owner',
        );
      let findings = allFindings.where('run', '=', id).orderBy('key');
      if (kind !== undefined) findings = findings.where('kind', '=', kind);
      if (state !== undefined) findings = findings.where('state', '=', state);
      if (cursor !== undefined) findings = findings.where('key', '>', readCursor(cursor, 1)[0]);
      return toPage(
        db.all(findings.limit(limit + 1)),
        limit,
        ({ key }) => [key],
        (row) => presentFinding(db, row),
      );
    },

    'gc.preview': {
      async prepare(stage, { id, ...choice }) {
        const effect = await stage.write((call) => preview(call, requireFinding(call.db, id), choice));
        return () => effect;
      },
    },

    'gc.apply': {
      async prepare(stage, { ids, kind, ...choice }) {
        if (kind === 'unreviewed' || (kind !== undefined && choice.text !== undefined)) {
          throw new TelarError('invalid', say('cleanUp.oneAtATime'), 'Name the findings by id.');
        }
        const chosen = stage.read(({ db }) => selected(db, { ids, kind }));
        if (ids !== undefined) for (const finding of chosen) chosenFix(finding, choice);
        return decideEach(stage, chosen, (call, id) => applyOrSkip(call, id, choice, ids === undefined));
      },
    },

    'gc.keep': {
      prepare: (stage, input) =>
        decideEach(
          stage,
          stage.read(({ db }) => selected(db, input)),
          keep,
        ),
    },

    'gc.undo': (call, { id }) => presentFinding(call.db, undo(call, requireFinding(call.db, id))),

    'gc.finish': {
      async prepare(stage) {
        stage.read(({ db }) => requireOpenRun(db));
        const left = await scanLoom(stage, scanCode);
        return (call) => presentRun(call.db, finishRun(call, left));
      },
    },
  };
}

/** Later pages come from the scan that gave the first, while it is the latest. */
function scanHandler(scanCode: CodeScan): Handler<'gc.scan'> {
  let latest: { number: number; view: string; found: Found[] } | undefined;
  let scans = 0;
  return {
    async prepare(stage, { kind, limit, cursor, ...input }) {
      const project = stage.read(({ db, place }) => chosenProject(db, place, input.project));
      const view = `${project} ${stage.actor.sight === 'public'}`;
      const [number, offset] = cursor === undefined ? [0, 0] : readCursor(cursor, 2);
      const scan =
        latest?.number === number && latest.view === view
          ? latest
          : { number: ++scans, view, found: await scanLoom(stage, scanCode, project) };
      const found = scan.found.filter(({ cause }) => kind === undefined || causes[cause].kind === kind);
      const page = toPage(
        found.slice(offset, offset + limit + 1),
        limit,
        () => [scan.number, offset + limit],
        (each) => stage.read(({ db }) => presentSighting(db, each)),
      );
      latest = page.next === undefined ? undefined : scan;
      return () => ({ ...page, counts: countByKind(scan.found) });
    },
  };
}

function selected(db: Reader, { ids, kind }: ValidInput<'gc.keep'>): FindingRow[] {
  if (ids !== undefined && kind === undefined) return ids.map((id) => requireFinding(db, id));
  if (ids !== undefined || kind === undefined) {
    throw new TelarError('invalid', say('cleanUp.idsOrKind'), 'telar gc findings --owner');
  }
  const ofRun = allFindings.where('run', '=', requireOpenRun(db).id);
  return db.all(ofRun.where('kind', '=', kind).where('state', 'in', undecidedStates).orderBy('key'));
}

async function decideEach(
  stage: Stage,
  chosen: FindingRow[],
  decide: (call: Call, id: string) => FindingRow,
): Promise<() => { findings: Finding[] }> {
  const findings: Finding[] = [];
  await new Slices(stage).write(
    chosen,
    (call, { id }) => findings.push(presentFinding(call.db, decide(call, id))),
    { committed: () => stage.progress(findings.length, chosen.length) },
  );
  return () => ({ findings });
}
