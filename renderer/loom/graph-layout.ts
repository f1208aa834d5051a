import { Graph, layout, type Point } from '@dagrejs/dagre';
import type { Link } from '#shared/cards.ts';

export const nodeSize = { width: 170, height: 44 };

/** The top left corner of each node, with links running from left to right. */
export function placesOf(ids: string[], links: Link[]): Map<string, Point> {
  const graph = new Graph().setGraph({ rankdir: 'LR', nodesep: 12, ranksep: 100 });
  for (const id of ids) graph.setNode(id, { ...nodeSize });
  for (const { from, to } of links) graph.setEdge(from, to, {});
  layout(graph);
  return new Map(
    ids.map((id) => {
      const { x, y } = graph.node(id) as Point;
      return [id, { x: x - nodeSize.width / 2, y: y - nodeSize.height / 2 }];
    }),
  );
}
