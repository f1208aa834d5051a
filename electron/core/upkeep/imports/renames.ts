import type { Slices } from '#core/kernel/dispatch/slices.ts';
import { fingerprint, recordsAfter, type Destination, type RecordName } from './records.ts';
import { keyOf, type Reference, type Source, type SourceItem } from './source.ts';

/** One item with the same number, title and creation date shows a rename. Without dates it takes two. */
const enoughEvidence = 2;

/** How an item was known to an earlier import, if its repository or the prefix of its id has been renamed. */
export type FormerNames = (named: Reference) => Reference[];

/** A rename is learnt from the items that kept their title, and then holds for those that did not. */
export async function findRenames(
  slices: Slices,
  source: Source,
  strangers: SourceItem[],
  destination: Destination,
): Promise<FormerNames> {
  const absent = new Map<string, Reference>();
  const byLook = new Map<string, RecordName[]>();
  let after = strangers.length === 0 ? undefined : 0;
  function* pageStarts(): Generator<number> {
    while (after !== undefined) yield after;
  }
  await slices.read(pageStarts(), ({ db }, start) => {
    const records = recordsAfter(db, destination, start);
    after = records.at(-1)?.key;
    for (const record of records) {
      const key = keyOf(record);
      if (source.items.has(key) || source.removed.has(key)) continue;
      absent.set(key, record);
      const look = lookOf(key, record.title);
      byLook.set(look, [...(byLook.get(look) ?? []), record]);
    }
  });

  const renames = new Map<string, { from: string; to: string; evidence: number }>();
  await slices.read(strangers, (_call, item) => {
    for (const record of byLook.get(lookOf(keyOf(item), fingerprint(item.card.title))) ?? []) {
      const isDated = record.createdAt !== undefined && item.created !== undefined;
      if (isDated && record.createdAt !== item.created?.stamp) continue;
      const [from, to] = differingStarts(keyOf(record), keyOf(item));
      const evidence = (renames.get(`${from} ${to}`)?.evidence ?? 0) + (isDated ? enoughEvidence : 1);
      renames.set(`${from} ${to}`, { from, to, evidence });
    }
  });

  const shown = [...renames.values()].filter(({ evidence }) => evidence >= enoughEvidence);
  return (named) => {
    const key = keyOf(named);
    return shown.flatMap(
      ({ from, to }) => (key.startsWith(to) && absent.get(from + key.slice(to.length))) || [],
    );
  };
}

function partsOf(key: string): string[] {
  return key.split(/(?<=[-#])/);
}

function lookOf(key: string, title: string | undefined): string {
  return `${partsOf(key).at(-1)} ${title}`;
}

/** `shop-web-a1` and `store-web-a1` give `shop-` and `store-`. */
function differingStarts(one: string, other: string): [string, string] {
  const [ones, others] = [partsOf(one), partsOf(other)];
  while (ones.length > 0 && ones.at(-1) === others.at(-1)) {
    ones.pop();
    others.pop();
  }
  return [ones.join(''), others.join('')];
}
