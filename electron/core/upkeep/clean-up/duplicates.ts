import { sharesOf } from '#core/loom/authorship/ledger.ts';
import { cardOf } from '#core/loom/cards/cards.ts';
import { requireNode, type NodeRow } from '#core/loom/cards/rows.ts';
import { ancestorsOf, linksOf, parentOf, sourcesOf } from '#core/loom/links/graph.ts';
import type { Reader } from '#db/store.ts';
import { leastTitleOverlap, likeness } from './likeness.ts';
import { foundOn, type Found } from './trouble.ts';
import { hashOf, overlap, wordingOf, type Wording } from './wording.ts';

/** A phrase on this many different cards belongs to a template, or to the language. */
const commonFrom = 3;
/** Up to this many, it may still lead to a duplicate. */
const rareUpTo = 5;
const keysPerCard = 8;
const cardsPerKey = 4;
const slotsPerCard = 1024;
const mostSlots = 2 ** 26;

interface Filed {
  id: string;
  title: number[];
}

/**
 * Finds near duplicates in two passes over the cards, and never compares all pairs. The first counts how many
 * cards have each phrase. The second files each card under a few of its rare phrases, and compares it with the
 * few cards that are filed there already.
 */
export class Duplicates {
  /** Counts by hash. A collision makes a phrase look commoner than it is, and no worse. */
  readonly #cardsWithPhrase: Uint8Array;
  readonly #wordings = new Set<number>();
  readonly #filed = new Map<number, Filed[]>();
  readonly #mergedInto = new Map<string, string>();

  constructor(cards: number) {
    this.#cardsWithPhrase = new Uint8Array(Math.min(mostSlots, Math.max(cards, 256) * slotsPerCard) + 1);
  }

  count(db: Reader, node: NodeRow): void {
    if (!mayBeMerged(db, node)) return;
    const { phrases } = wordingOf(cardOf(db, node));
    // Copies of one card count once, or three of them would pass for a template.
    const whole = [...phrases].reduce((sum, phrase) => (sum + phrase) | 0, 0);
    if (this.#wordings.has(whole)) return;
    this.#wordings.add(whole);
    for (const phrase of phrases) {
      this.#cardsWithPhrase[this.#slot(phrase)] = Math.min(this.#cardsWith(phrase) + 1, rareUpTo + 1);
    }
  }

  /** Pairs the card with the earlier one most like it. Applied in the order found, the merges all fit. */
  match(db: Reader, node: NodeRow, isKept: (pair: Found) => boolean): Found | undefined {
    if (!mayBeMerged(db, node)) return undefined;
    const wording = wordingOf(cardOf(db, node));
    const pairs = this.#file(node, wording).flatMap((id): Found[] => {
      const earlier = requireNode(db, id);
      const isCommon = (phrase: number): boolean => this.#cardsWith(phrase) >= commonFrom;
      const score = likeness(node.type, wording, wordingOf(cardOf(db, earlier)), isCommon);
      if (score === undefined) return [];
      const survivor = requireNode(db, this.#survivorOf(id));
      if (areApartOnPurpose(db, survivor, node)) return [];
      const [keep, retire] =
        claimToStay(db, node) > claimToStay(db, survivor) ? [node, survivor] : [survivor, node];
      return [foundOn(db, { cause: 'alike', amount: Math.round(100 * score) }, keep, retire)];
    });
    const [best] = pairs.filter((pair) => !isKept(pair)).sort((a, b) => (b.amount ?? 0) - (a.amount ?? 0));
    if (best?.other !== undefined) this.#mergedInto.set(best.other, best.node);
    return best;
  }

  /** Returns the earlier cards that share a key with this one and have a title like its own. */
  #file({ id, type }: NodeRow, wording: Wording): string[] {
    const title = wording.title.map((word) => hashOf(word));
    // Taking the lowest hashes makes two like cards choose mostly the same phrases.
    const rare = [...wording.phrases]
      .filter((phrase) => this.#cardsWith(phrase) > 1 && this.#cardsWith(phrase) <= rareUpTo)
      .sort((a, b) => this.#cardsWith(a) - this.#cardsWith(b) || a - b)
      .slice(0, keysPerCard);
    const byTitle = title.reduce((sum, word) => (sum + word) | 0, 0);
    const byAllWords = wording.text.reduce((sum, word) => (sum + hashOf(word)) | 0, byTitle);
    const own = { id, title };
    const candidates = new Set<Filed>();
    for (const key of new Set([byTitle, byAllWords, ...rare].map((hash) => hashOf(type, hash)))) {
      const filed = this.#filed.get(key) ?? [];
      for (const earlier of filed) candidates.add(earlier);
      this.#filed.set(key, [...filed.slice(1 - cardsPerKey), own]);
    }
    return [...candidates]
      .filter((earlier) => overlap(title, earlier.title) >= leastTitleOverlap)
      .map((earlier) => earlier.id);
  }

  #survivorOf(id: string): string {
    let survivor = id;
    for (let next = this.#mergedInto.get(id); next; next = this.#mergedInto.get(next)) survivor = next;
    return survivor;
  }

  #slot(phrase: number): number {
    return (phrase >>> 0) % this.#cardsWithPhrase.length;
  }

  #cardsWith(phrase: number): number {
    return this.#cardsWithPhrase[this.#slot(phrase)] ?? 0;
  }
}

function mayBeMerged(db: Reader, { id, status, cancelled }: NodeRow): boolean {
  if (status === 'closed') return cancelled === 0 && db.get(sourcesOf(id, 'replaces')) === undefined;
  return status !== 'retired';
}

export function areApartOnPurpose(db: Reader, one: NodeRow, other: NodeRow): boolean {
  const differ = (field: 'project' | 'environment'): boolean =>
    one[field] !== null && other[field] !== null && one[field] !== other[field];
  const shareNone = (listOf: (node: NodeRow) => string[]): boolean => {
    const [ones, others] = [listOf(one), listOf(other)];
    return ones.length > 0 && others.length > 0 && !ones.some((entry) => others.includes(entry));
  };
  const either = (holds: (first: NodeRow, second: NodeRow) => boolean): boolean =>
    holds(one, other) || holds(other, one);
  return (
    differ('project') ||
    differ('environment') ||
    // "Write tests" under two epics is two jobs, and "Database" on two hosts is two databases.
    shareNone(({ id }) => [parentOf(db, id)?.id ?? []].flat()) ||
    shareNone((node) => cardOf(db, node)[node.type === 'work' ? 'paths' : 'hosts'] ?? []) ||
    // Work that was created after its twin had closed is the same job done again.
    either((first, second) => (first.closed_at ?? Infinity) <= second.created_at) ||
    either((first, second) => cardOf(db, first).origin === second.id) ||
    (one.title !== other.title && either((first, second) => mentions(db, first, second))) ||
    either((first, second) => ancestorsOf(db, first.id).some(({ id }) => id === second.id)) ||
    linksOf(db, other.id).some(({ from, to }) => from === one.id || to === one.id)
  );
}

function mentions(db: Reader, writer: NodeRow, { id, external_id }: NodeRow): boolean {
  const names: string[] = cardOf(db, writer).body.match(/[\w-]+(?:\.\d+)*/g) ?? [];
  return names.some((name) => name === id || name === external_id);
}

/** What is under way or done stays, then what is in force, then what has a project's limits, then what a human had a hand in. A tie keeps the older. */
function claimToStay(db: Reader, node: NodeRow): number {
  const standing = ['proposed', 'blocked', 'pending', 'active', 'closed', 'review', 'open'];
  const hasHuman = sharesOf(db, node.id).human > 0;
  const isLimited =
    node.project !== null && (node.type === 'work' || Boolean(cardOf(db, node).secrets?.length));
  return 4 * standing.indexOf(node.status) + 2 * Number(isLimited) + Number(hasHuman);
}
