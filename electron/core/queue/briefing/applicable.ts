import { globsInside, lineageOf } from '#core/identity/projects/nesting.ts';
import type { ReadCall } from '#core/kernel/dispatch/call.ts';
import { cardOf } from '#core/loom/cards/cards.ts';
import type { NodeRow } from '#core/loom/cards/rows.ts';
import { onlyShownTo } from '#core/loom/confidentiality/visibility.ts';
import { ancestorsOf, reachFrom } from '#core/loom/links/graph.ts';
import { covers } from '#core/queue/claims/globs.ts';
import { latestLease } from '#core/queue/claims/leases.ts';
import { entriesOf, prepared } from '#db/prepared.ts';
import { query } from '#db/query.ts';
import type { Reader } from '#db/store.ts';

/** The nodes that bear on a work. */
export interface Applicable {
  ancestors: NodeRow[];
  resources: NodeRow[];
  procedures: NodeRow[];
  /** In the order of their creation, which is the order in which they page. */
  rules: NodeRow[];
}

const triggeredRules = prepared(({ projects }: { projects: string }) =>
  query
    .selectFrom('nodes')
    .selectAll()
    .where('trigger', 'in', ['always', 'paths'])
    .where((eb) => eb.or([eb('project', 'is', null), eb('project', 'in', entriesOf(projects))])),
);

/** `touching` are project-relative files that the work is about to write, besides those that it has. */
export function applicableTo(db: Reader, work: NodeRow, touching: string[] = []): Applicable {
  const ancestors = ancestorsOf(db, work.id);
  const reached = reachFrom(db, [work, ...ancestors]);
  // Work of every project takes the rules of the project in which it is being done.
  const project = work.project ?? latestLease(db, work.id)?.project ?? '';
  const lineage = lineageOf(db, project);
  const unlinked = db.all(triggeredRules({ projects: JSON.stringify(lineage) }));
  const active = [...reached, ...unlinked].filter(
    ({ type, status }) => type === 'rule' && status === 'active',
  );
  const candidates = [...new Map(active.map((rule) => [rule.id, rule])).values()];

  let touched: string[] | undefined;
  const isTouched = (rule: NodeRow): boolean => {
    touched ??= [...touching, ...touchedBy(db, work.id)];
    const { paths = [] } = cardOf(db, rule);
    const outer = lineage.slice(1).find((each) => each === rule.project);
    const globs = outer === undefined ? paths : globsInside(db, paths, outer, project);
    return touched.some((path) => covers(globs, path));
  };
  return {
    ancestors,
    resources: reached.filter(({ type }) => type === 'resource'),
    procedures: reached.filter(({ type }) => type === 'procedure'),
    rules: candidates
      .filter((rule) => rule.trigger !== 'paths' || isTouched(rule))
      .sort((a, b) => a.key - b.key),
  };
}

function touchedBy(db: Reader, work: string): string[] {
  return db.all(query.selectFrom('touches').select('path').where('work', '=', work)).map(({ path }) => path);
}

/** A session is neither shown nor held to what it has no clearance for. */
export function applicableFor({ db, actor }: ReadCall, work: NodeRow): Applicable {
  const { ancestors, resources, procedures, rules } = applicableTo(db, work);
  return {
    ancestors: onlyShownTo(actor, ancestors),
    resources: onlyShownTo(actor, resources),
    procedures: onlyShownTo(actor, procedures),
    rules: onlyShownTo(actor, rules),
  };
}
