import { cycleAmong, storedLinks, type Linked } from '#core/nodes/cycles.ts';
import type { Reader } from '#db/store.ts';
import type { Link } from '#shared/cards.ts';

/** The links as they will be after an import: those stored, with its additions and removals. */
export class PlannedGraph {
  readonly #ends = new Map<string, Set<string>>();

  has(db: Reader, { from, relation, to }: Link): boolean {
    return this.#linked(db, 'target', relation, from).has(to);
  }

  hasParent(db: Reader, id: string): boolean {
    return this.#linked(db, 'source', 'contains', id).size > 0;
  }

  wouldLoop(db: Reader, link: Link): boolean {
    const linked: Linked = (end, relation, id) => [...this.#linked(db, end, relation, id)];
    return link.from === link.to || cycleAmong(linked, link) !== undefined;
  }

  add(db: Reader, { from, relation, to }: Link): void {
    this.#linked(db, 'target', relation, from).add(to);
    this.#linked(db, 'source', relation, to).add(from);
  }

  remove(db: Reader, { from, relation, to }: Link): void {
    this.#linked(db, 'target', relation, from).delete(to);
    this.#linked(db, 'source', relation, to).delete(from);
  }

  #linked(db: Reader, ...[end, relation, id]: Parameters<Linked>): Set<string> {
    const key = `${end} ${relation} ${id}`;
    const ids = this.#ends.get(key) ?? new Set(isStandIn(id) ? [] : storedLinks(db)(end, relation, id));
    this.#ends.set(key, ids);
    return ids;
  }
}

export function standInFor(key: string): string {
  return `+${key}`;
}

function isStandIn(id: string): boolean {
  return id.startsWith('+');
}
