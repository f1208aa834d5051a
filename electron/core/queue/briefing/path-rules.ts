import { globsInside } from '#core/identity/projects/nesting.ts';
import { cardOf } from '#core/loom/cards/cards.ts';
import type { NodeRow } from '#core/loom/cards/rows.ts';
import { GlobIndex } from '#core/queue/claims/globs.ts';
import { entriesOf, prepared } from '#db/prepared.ts';
import { query } from '#db/query.ts';
import type { Reader } from '#db/store.ts';

const mostIndexes = 50;
const indexes = new Map<string, GlobIndex<NodeRow>>();

const currentStamp = prepared(() => query.selectFrom('rules_stamp').select('stamp'));

export const rulesTriggered = prepared(({ by, projects }: { by: 'always' | 'paths'; projects: string }) =>
  query
    .selectFrom('nodes')
    .selectAll()
    .where('trigger', '=', by)
    .where((eb) => eb.or([eb('project', 'is', null), eb('project', 'in', entriesOf(projects))])),
);

/**
 * The active rules with paths that hold in a project, which `lineage` gives with those around it. Every write asks for
 * them, so the index is kept until the stamp says that a rule has changed. A rollback takes the stamp back too.
 */
export function pathRulesOf(db: Reader, lineage: string[]): GlobIndex<NodeRow> {
  const projects = JSON.stringify(lineage);
  const name = `${db.one(currentStamp()).stamp} ${projects}`;
  const kept = indexes.get(name);
  if (kept !== undefined) return kept;

  const [project = '', ...around] = lineage;
  const rules = db.all(rulesTriggered({ by: 'paths', projects })).filter(({ status }) => status === 'active');
  const index = new GlobIndex(
    rules.flatMap((rule) => {
      const { paths = [] } = cardOf(db, rule);
      const outer = around.find((each) => each === rule.project);
      return (outer === undefined ? paths : globsInside(db, paths, outer, project)).map(
        (glob): [string, NodeRow] => [glob, rule],
      );
    }),
  );
  if (indexes.size >= mostIndexes) indexes.clear();
  indexes.set(name, index);
  return index;
}
