import { requireProject } from '#core/identity/projects/locate.ts';
import { lineageOf } from '#core/identity/projects/nesting.ts';
import type { ReadCall } from '#core/kernel/dispatch/call.ts';
import { cardOf } from '#core/loom/cards/cards.ts';
import { requireNode, type NodeRow } from '#core/loom/cards/rows.ts';
import { onlyShownTo } from '#core/loom/confidentiality/visibility.ts';
import { ancestorsOf, reachFrom } from '#core/loom/links/graph.ts';
import { covers } from '#core/queue/claims/globs.ts';
import { latestLease } from '#core/queue/claims/leases.ts';
import { prepared } from '#db/prepared.ts';
import { query } from '#db/query.ts';
import type { Reader } from '#db/store.ts';
import { pathRulesOf, rulesTriggered } from './path-rules.ts';

/** The nodes that bear on a work. */
export interface Applicable {
  ancestors: NodeRow[];
  resources: NodeRow[];
  procedures: NodeRow[];
  /** In the order of their creation, which is the order in which they page. */
  rules: NodeRow[];
}

const touchesOf = prepared(({ id }: NodeRow) =>
  query.selectFrom('touches').select('path').where('work', '=', id),
);

/** `touching` are project-relative files that the work is about to write, besides those that it has. */
export function applicableTo(db: Reader, work: NodeRow, touching: string[] = []): Applicable {
  const ancestors = ancestorsOf(db, work.id);
  const reached = reachFrom(db, [work, ...ancestors]);
  // Work of every project takes the rules of the project in which it is being done.
  const project = work.project ?? latestLease(db, work.id)?.project ?? '';
  const lineage = lineageOf(db, project);
  const linked = reached.filter(({ type }) => type === 'rule');
  const always = db.all(rulesTriggered({ by: 'always', projects: JSON.stringify(lineage) }));
  const withPaths = pathRulesOf(db, lineage);
  // A rule of another project comes only by its link, and is in no index here.
  const foreign = linked.filter(
    (rule) => rule.trigger === 'paths' && rule.project !== null && !lineage.includes(rule.project),
  );
  const touched =
    withPaths.isEmpty && foreign.length === 0
      ? []
      : [...touching, ...db.all(touchesOf(work)).map(({ path }) => path)];
  const rules = [
    ...linked.filter(({ trigger }) => trigger !== 'paths'),
    ...always.filter(({ status }) => status === 'active'),
    ...touched.flatMap((path) => withPaths.covering(path)),
    ...foreign.filter((rule) => {
      const { paths = [] } = cardOf(db, rule);
      return touched.some((path) => covers(paths, path));
    }),
  ];
  return {
    ancestors,
    resources: reached.filter(({ type }) => type === 'resource'),
    procedures: reached.filter(({ type }) => type === 'procedure'),
    rules: [...new Map(rules.map((rule) => [rule.id, rule])).values()].sort((a, b) => a.key - b.key),
  };
}

/** A session is neither shown nor held to what it has no clearance for. */
export function applicableFor({ db, actor }: ReadCall, work: NodeRow, touching?: string[]): Applicable {
  const { ancestors, resources, procedures, rules } = applicableTo(db, work, touching);
  return {
    ancestors: onlyShownTo(actor, ancestors),
    resources: onlyShownTo(actor, resources),
    procedures: onlyShownTo(actor, procedures),
    rules: onlyShownTo(actor, rules),
  };
}

/** The rules that any work in the caller's project will have, whatever it touches. */
export function standingRules({ db, actor, place: { project } }: ReadCall): NodeRow[] {
  if (project === undefined) return [];
  const resource = requireNode(db, requireProject(db, project).resource);
  const rules = [
    ...db.all(rulesTriggered({ by: 'always', projects: JSON.stringify(lineageOf(db, project)) })),
    ...reachFrom(db, [resource]).filter(({ type, trigger }) => type === 'rule' && trigger !== 'paths'),
  ].filter(({ status }) => status === 'active');
  return onlyShownTo(actor, [...new Map(rules.map((rule) => [rule.id, rule])).values()]);
}
