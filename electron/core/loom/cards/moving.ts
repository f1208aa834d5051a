import { requireProject } from '#core/identity/projects/locate.ts';
import type { Call } from '#core/kernel/dispatch/call.ts';
import { targetsOf } from '#core/loom/links/graph.ts';
import { deleteLink } from '#core/loom/links/links.ts';
import { cardMoving } from './occasions.ts';
import { updateNode, type NodeRow } from './rows.ts';

/** Gives a card to another project or, with null, to all. Work takes along its parts of the same project. */
export function moveNode(call: Call, node: NodeRow, project: string | null): void {
  const { db } = call;
  if (project === node.project) return;
  if (project !== null) requireProject(db, project);
  const formerFolder = node.project && requireProject(db, node.project).resource;
  const moving = [node];
  for (const each of moving) {
    cardMoving.raise(call, each);
    updateNode(call, each.id, { project, updated_at: call.now });
    if (each.type !== 'work') continue;
    // Its next claim links it to the folder in which it is then done.
    if (formerFolder) deleteLink(call, { from: each.id, relation: 'uses', to: formerFolder });
    for (const part of db.all(targetsOf(each.id, 'contains')))
      if (part.project === node.project) moving.push(part);
  }
}
