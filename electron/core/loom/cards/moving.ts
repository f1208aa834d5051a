import { sql } from 'kysely';
import { requireProject } from '#core/identity/projects/locate.ts';
import type { Call } from '#core/kernel/dispatch/call.ts';
import { deleteLink } from '#core/loom/links/links.ts';
import { entriesOf } from '#db/prepared.ts';
import { query, raw } from '#db/query.ts';
import type { Reader } from '#db/store.ts';
import { cardMoving } from './occasions.ts';
import { updateNode, type NodeRow } from './rows.ts';

/** Gives a card to another project or, with null, to all. Work takes along its parts of the same project. */
export function moveNode(call: Call, node: NodeRow, project: string | null): void {
  const { db } = call;
  if (project === node.project) return;
  if (project !== null) requireProject(db, project);
  const formerFolder = node.project && requireProject(db, node.project).resource;
  cardMoving.raise(call, node);
  updateNode(call, node.id, { project, updated_at: call.now });
  if (node.type !== 'work') return;
  // Its next claim links it to the folder in which it is then done.
  if (formerFolder) deleteLink(call, { from: node.id, relation: 'uses', to: formerFolder });

  // There can be thousands of parts, so they follow in a few statements.
  const parts = entriesOf(JSON.stringify(partsBeside(db, node)));
  const claimed = query.selectFrom('nodes').selectAll().where('id', 'in', parts).where('status', '=', 'open');
  for (const part of db.all(claimed)) cardMoving.raise(call, part);
  db.run(query.updateTable('nodes').set({ project, updated_at: call.now }).where('id', 'in', parts));
  if (formerFolder)
    db.run(
      query
        .deleteFrom('links')
        .where('source', 'in', parts)
        .where('relation', '=', 'uses')
        .where('target', '=', formerFolder),
    );
}

/** The descendants of a work that are in its project, as are all those between. */
function partsBeside(db: Reader, { id, project }: NodeRow): string[] {
  const parts = sql<{ id: string }>`
    with recursive family (id) as (
      select ${id}
      union all
      select nodes.id from family cross join links on links.source = family.id and links.relation = 'contains'
        cross join nodes on nodes.id = links.target where nodes.project is ${project}
    )
    select id from family where id != ${id}`;
  return db.all(raw(parts)).map((part) => part.id);
}
