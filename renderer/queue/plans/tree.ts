import type { PlanPart } from '#shared/operations/queue/plans.ts';

export interface Branch {
  part: PlanPart;
  /** One for each level of its depth: whether the line there goes on to a later part. */
  rails: boolean[];
  /** Those that hang where it does, itself included, in the order in which they are taken. */
  peers: PlanPart[];
}

const lastPriority = 4;

/** A part hangs under the sibling at the end of the longest chain that it waits for, or else under its parent. */
export function treeOf(plan: string, parts: PlanPart[]): Branch[] {
  const byId = new Map(parts.map((part) => [part.id, part]));
  const chains = new Map<PlanPart, { length: number; under: string }>();
  function chainOf(part: PlanPart): { length: number; under: string } {
    const known = chains.get(part);
    if (known) return known;
    let longest = { length: 0, under: part.parent };
    for (const blocker of part.after.flatMap((id) => byId.get(id) ?? [])) {
      const length = blocker.parent === part.parent ? chainOf(blocker).length + 1 : 0;
      if (length > 0 && length >= longest.length) longest = { length, under: blocker.id };
    }
    chains.set(part, longest);
    return longest;
  }
  const hanging = Map.groupBy(parts, (part) => chainOf(part).under);
  const below = (id: string, above?: boolean[]): Branch[] =>
    (hanging.get(id) ?? []).flatMap((part, index, all) => {
      const rails = above ? [...above, index < all.length - 1] : [];
      return [
        { part, rails, peers: all.filter(({ parent }) => parent === part.parent) },
        ...below(part.id, rails),
      ];
    });
  return below(plan);
}

const ageOf = ({ id }: PlanPart): number => Number(id.slice(id.lastIndexOf('-') + 1));

/**
 * The priorities that move a part one place among its peers. The queue orders by priority and then by age, so a part
 * that is to follow a younger one needs the next priority. Undefined at either end, or if five do not suffice.
 */
export function prioritiesToMove({ part, peers }: Branch, step: -1 | 1): Map<PlanPart, number> | undefined {
  const place = peers.indexOf(part);
  const neighbour = peers[place + step];
  if (neighbour === undefined) return undefined;
  const order = peers.with(place, neighbour).with(place + step, part);
  let steps = 0;
  const levels = order.map((each, index) => {
    const before = order[index - 1];
    return [each, before && ageOf(before) > ageOf(each) ? ++steps : steps] as const;
  });
  const first = Math.min(peers[0]?.priority ?? 0, lastPriority - steps);
  return first < 0 ? undefined : new Map(levels.map(([each, level]) => [each, first + level]));
}
