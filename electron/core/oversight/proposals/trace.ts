import { isDeepStrictEqual } from 'node:util';
import type { Witness } from '#core/kernel/dispatch/call.ts';
import { cardOf } from '#core/loom/cards/cards.ts';
import { requireNode, type NodeRow } from '#core/loom/cards/rows.ts';
import type { Reader } from '#db/store.ts';
import type { Link } from '#shared/cards.ts';
import type { NodeState, WriteEffect } from '#shared/operations/oversight/proposals.ts';

/** What one write does to the loom. */
export class Trace implements Witness {
  /** The nodes that existed and were changed, as they were. */
  readonly before = new Map<string, NodeRow>();
  /** The nodes that were created. An undone write gives their ids back, so each has a stand-in. */
  readonly standIns = new Map<string, string>();
  readonly added: Link[] = [];
  readonly removed: Link[] = [];
  readonly #db: Reader;

  constructor(db: Reader) {
    this.#db = db;
  }

  created(id: string): void {
    this.standIns.set(id, `new-${this.standIns.size + 1}`);
  }

  changing(id: string): void {
    if (!this.before.has(id) && !this.standIns.has(id)) this.before.set(id, requireNode(this.#db, id));
  }

  linked(link: Link): void {
    this.added.push(link);
  }

  unlinked(link: Link): void {
    this.removed.push(link);
  }

  nameOf(id: string): string {
    return this.standIns.get(id) ?? id;
  }

  /** Must be read before the write is undone. */
  effect(): WriteEffect {
    const changes = [...this.standIns.keys(), ...this.before.keys()].map((id) => {
      const [before, after] = [this.before.get(id), requireNode(this.#db, id)];
      const states = { before: before && this.#stateOf(before), after: this.#stateOf(after) };
      return { id: this.nameOf(id), type: after.type, ...states };
    });
    const named = ({ from, relation, to }: Link): Link => ({
      from: this.nameOf(from),
      relation,
      to: this.nameOf(to),
    });
    return {
      changes: changes.filter(({ before, after }) => !isDeepStrictEqual(before, after)),
      linked: this.added.map(named),
      unlinked: this.removed.map(named),
    };
  }

  #stateOf(node: NodeRow): NodeState {
    const { version, status, confidential } = node;
    return {
      version,
      status,
      confidential: confidential === 1,
      project: node.project ?? undefined,
      card: cardOf(this.#db, node),
    };
  }
}
