import type { Stage } from '#core/kernel/dispatch/call.ts';
import { Slices } from '#core/kernel/dispatch/slices.ts';
import { visibleIn, type NodeRow } from '#core/loom/cards/rows.ts';
import { shownTo } from '#core/loom/confidentiality/visibility.ts';
import { query } from '#db/query.ts';
import { causes, findingKinds, type FindingKind } from '#shared/findings.ts';
import type { CodeScan } from './code.ts';
import { Duplicates } from './duplicates.ts';
import { keptFindings } from './findings.ts';
import { inspect } from './inspect.ts';
import { foundOn, type Found } from './trouble.ts';

const nodesPerBatch = 250;

/** Looks at every node that the caller may see, in short slices. The findings come in the order of the steps. */
export async function scanLoom(stage: Stage, scanCode: CodeScan, project?: string): Promise<Found[]> {
  const slices = new Slices(stage);
  const lastNode = query.selectFrom('nodes').select('key').orderBy('key', 'desc');
  const size = stage.read(({ db }) => db.get(lastNode)?.key ?? 0);
  const nodes = query.selectFrom('nodes').selectAll().where(visibleIn(project)).where(shownTo(stage.actor));
  const isKept = stage.read(({ db }) => keptFindings(db));
  const duplicates = new Duplicates(size);
  const found: Found[] = [];

  function* everyNode(pass: number): Generator<NodeRow> {
    for (let done = 0; done < size; done += nodesPerBatch) {
      slices.progress(pass * size + done, 2 * size);
      const batch = nodes.where('key', '>', done).where('key', '<=', Math.min(done + nodesPerBatch, size));
      yield* stage.read(({ db }) => db.all(batch.orderBy('key')));
    }
  }
  await slices.read(everyNode(0), ({ db }, node) => duplicates.count(db, node));
  await slices.read(everyNode(1), (call, node) => {
    const pair = duplicates.match(call.db, node, isKept);
    const troubles = inspect(call, node).map((trouble) => foundOn(call.db, trouble, node));
    found.push(...(pair ? [pair] : []), ...troubles.filter((trouble) => !isKept(trouble)));
  });
  found.push(...(await scanCode(stage, project)).filter((trouble) => !isKept(trouble)));

  const byKind = Map.groupBy(found, ({ cause }) => causes[cause].kind);
  return findingKinds.flatMap((kind) => byKind.get(kind) ?? []);
}

export function countByKind(found: Found[]): Partial<Record<FindingKind, number>> {
  const counts: Partial<Record<FindingKind, number>> = {};
  for (const { cause } of found) counts[causes[cause].kind] = (counts[causes[cause].kind] ?? 0) + 1;
  return counts;
}
