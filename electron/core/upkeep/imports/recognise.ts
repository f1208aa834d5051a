import type { Slices } from '#core/kernel/dispatch/slices.ts';
import type { Reader } from '#db/store.ts';
import { say } from '#shared/messages/say.ts';
import type { ImportEntry, ImportTarget } from './entry.ts';
import { fitItem } from './fit.ts';
import { standInFor } from './planned-graph.ts';
import { findRecords, matchRecord, type Destination, type ImportRecord } from './records.ts';
import { findRenames } from './renames.ts';
import { isOutdated } from './source-aspects.ts';
import { keyOf, type Reference, type Source } from './source.ts';
import type { Warn } from './warnings.ts';

export interface Recognised {
  /** By `keyOf`. An item that is older than what Telar has is left out. */
  entries: Map<string, ImportEntry>;
  targetOf: (db: Reader, named: Reference) => ImportTarget | undefined;
}

const outdatedNamed = 10;

/** Finds the card that an earlier import made of each item. */
export async function recognise(
  slices: Slices,
  source: Source,
  destination: Destination,
  warn: Warn,
): Promise<Recognised> {
  const isOurs = ({ project }: ImportRecord): boolean => project === destination.project;
  const entries = new Map<string, ImportEntry>();
  await slices.read(source.items, ({ db }, [key, unfitted]) => {
    const item = fitItem(unfitted, warn);
    const record = matchRecord(findRecords(db, destination, item), item, destination);
    entries.set(key, { id: standInFor(key), item, record, blockers: [], mentions: [], hasChildren: false });
  });

  const strangers = [...entries.values()].flatMap(({ item, record }) => (record ? [] : [item]));
  const formerNames = await findRenames(slices, source, strangers, destination);
  const recordsOf = (db: Reader, named: Reference): ImportRecord[] =>
    [named, ...formerNames(named)].flatMap((name) => findRecords(db, destination, name));

  const outdated = new Map<string, ImportEntry>();
  await slices.read(entries, (call, [key, entry]) => {
    const { item } = entry;
    const namesakes = entry.record ? [] : recordsOf(call.db, item);
    entry.record ??= matchRecord(namesakes, item, destination);
    if (entry.record === undefined) {
      const namesake = namesakes.find(isOurs)?.node;
      if (namesake) warn(say('imports.namesake', { item: item.id, namesake }));
      return;
    }
    entry.id = entry.record.node;
    if (!isOutdated(call, item, entry.record)) return;
    outdated.set(key, entry);
    entries.delete(key);
  });
  if (outdated.size > 0) {
    const ids = [...outdated.values()].slice(0, outdatedNamed).map(({ item }) => item.id);
    const more =
      outdated.size > outdatedNamed ? say('harvest.andMore', { count: outdated.size - outdatedNamed }) : '';
    warn(say('imports.newerData', { ids, more }));
  }

  function targetOf(db: Reader, named: Reference): ImportTarget | undefined {
    const key = keyOf(named);
    if (entries.has(key) || source.removed.has(key)) return entries.get(key);
    // An export may be partial, and refer to what an earlier one brought.
    const id = outdated.get(key)?.id ?? recordsOf(db, named).find(isOurs)?.node;
    return id === undefined ? undefined : { id };
  }
  return { entries, targetOf };
}
