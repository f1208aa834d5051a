import { cycleAmong, storedLinks, type Linked } from '#core/loom/links/cycles.ts';
import type { Reader } from '#db/store.ts';
import type { Link } from '#shared/cards.ts';

/** The links as they will be after an import: those stored, with its additions and removals. */
export class PlannedGraph {
  /** Only the lists that the import changes. The rest are read from the store. */
  readonly #changed = new Map<string, string[]>();

  has(db: Reader, { from, relation, to }: Link): boolean {
    return relation === 'contains'
      ? this.#linked(db, 'source', relation, to).includes(from)
      : this.#linked(db, 'target', relation, from).includes(to);
  }

  hasParent(db: Reader, id: string): boolean {
    return this.#linked(db, 'source', 'contains', id).length > 0;
  }

  wouldLoop(db: Reader, link: Link): boolean {
    return link.from === link.to || cycleAmong((...list) => this.#linked(db, ...list), link) !== undefined;
  }

  add(db: Reader, { from, relation, to }: Link): void {
    this.#changing(db, 'target', relation, from).push(to);
    this.#changing(db, 'source', relation, to).push(from);
  }

  remove(db: Reader, link: Link): void {
    if (!this.has(db, link)) return;
    const targets = this.#changing(db, 'target', link.relation, link.from);
    const sources = this.#changing(db, 'source', link.relation, link.to);
    targets.splice(targets.indexOf(link.to), 1);
    sources.splice(sources.indexOf(link.from), 1);
  }

  #linked(db: Reader, ...list: Parameters<Linked>): string[] {
    return this.#changed.get(list.join()) ?? (isStandIn(list[2]) ? [] : storedLinks(db)(...list));
  }

  #changing(db: Reader, ...list: Parameters<Linked>): string[] {
    const ids = this.#linked(db, ...list);
    this.#changed.set(list.join(), ids);
    return ids;
  }
}

export function standInFor(key: string): string {
  return `+${key}`;
}

function isStandIn(id: string): boolean {
  return id.startsWith('+');
}
