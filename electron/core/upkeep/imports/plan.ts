import type { Slices } from '#core/kernel/dispatch/slices.ts';
import type { Reader } from '#db/store.ts';
import type { Link } from '#shared/cards.ts';
import { say } from '#shared/messages/say.ts';
import type { Message } from '#shared/wording.ts';
import { droppedLinks, linkKey, type ImportEntry, type ImportTarget } from './entry.ts';
import { fitText } from './fit.ts';
import { PlannedGraph } from './planned-graph.ts';
import { recognise } from './recognise.ts';
import type { Destination } from './records.ts';
import { composeBody, keyOf, type Edge, type Source } from './source.ts';
import type { Warn } from './warnings.ts';

/** Decides which edges become links. Parents come before their children. */
export async function planEntries(
  slices: Slices,
  source: Source,
  destination: Destination,
  warn: Warn,
): Promise<ImportEntry[]> {
  const { entries, targetOf } = await recognise(slices, source, destination, warn);
  const graph = new PlannedGraph();

  function forgetDroppedLinks(db: Reader, entry: ImportEntry): void {
    if (entry.record === undefined || entry.item.edges === undefined) return;
    const wanted = entry.item.edges.flatMap((edge) => {
      const target = isGate(edge) ? targetOf(db, edge) : undefined;
      return target ? [linkFor(entry, edge, target)] : [];
    });
    for (const link of droppedLinks(entry.item, entry.record.baseline, wanted)) graph.remove(db, link);
  }

  /** Returns why the edge cannot be a link. */
  function admit(db: Reader, entry: ImportEntry, edge: Edge, imported: Set<string>): Message | undefined {
    const target = targetOf(db, edge);
    if (target === undefined) return say('imports.notInSource');
    if (!isGate(edge)) return undefined;
    const link = linkFor(entry, edge, target);
    const isParent = link.relation === 'contains';
    // A link that was imported and is gone was removed in Telar, and stays removed.
    if (!imported.has(linkKey(link)) && !graph.has(db, link)) {
      if (isParent && (entry.parent || graph.hasParent(db, entry.id))) return say('imports.hasParent');
      if (graph.wouldLoop(db, link)) return say('imports.makesCycle');
      graph.add(db, link);
    }
    if (isParent) entry.parent = target;
    else entry.blockers.push(target);
    return undefined;
  }

  function admitEdges(db: Reader, entry: ImportEntry, isChosen: (edge: Edge) => boolean): void {
    const imported = new Set(entry.record?.baseline.links.map(linkKey));
    const edges = new Map(entry.item.edges?.filter(isChosen).map((edge) => [edge.kind + keyOf(edge), edge]));
    for (const edge of edges.values()) {
      const obstacle = admit(db, entry, edge, imported);
      const elsewhere = edge.repository === entry.item.repository ? '' : (edge.repository ?? '');
      const other = `${elsewhere}${edge.id}`;
      if (obstacle !== undefined || !isGate(edge)) entry.mentions.push(`- ${edge.kind} ${other}`);
      if (obstacle === undefined) continue;
      const wording = isGate(edge) ? edge.kind : 'related to';
      warn(say('imports.onlyMentioned', { item: entry.item.id, relation: wording, other, obstacle }));
    }
  }

  await slices.read(entries.values(), ({ db }, entry) => forgetDroppedLinks(db, entry));
  // Where the two disagree, as for an epic that is blocked by its own child, the hierarchy wins.
  await slices.read(entries.values(), ({ db }, entry) =>
    admitEdges(db, entry, ({ kind }) => kind === 'part of'),
  );
  await slices.read(entries.values(), ({ db }, entry) => {
    admitEdges(db, entry, ({ kind }) => kind !== 'part of');
    const { id, card } = entry.item;
    if (card.body === undefined && entry.record) return;
    const body = composeBody(card.body ?? '', { Related: entry.mentions.join('\n') });
    card.body = fitText(body, say('imports.itsBody', { id }), warn);
  });

  const ordered = new Set<ImportEntry>();
  await slices.read(entries.values(), (_call, entry) => {
    const line = new Set<ImportEntry>();
    for (let next: ImportTarget | undefined = entry; isEntry(next); next = next.parent) {
      if (next !== entry) next.hasChildren = true;
      if (ordered.has(next) || line.has(next)) break;
      line.add(next);
    }
    for (const member of [...line].reverse()) ordered.add(member);
  });
  return [...ordered];
}

function isGate({ kind }: Edge): boolean {
  return kind === 'part of' || kind === 'blocked by';
}

function isEntry(target: ImportTarget | undefined): target is ImportEntry {
  return target?.item !== undefined;
}

function linkFor({ id }: ImportEntry, { kind }: Edge, target: ImportTarget): Link {
  return kind === 'part of'
    ? { from: target.id, relation: 'contains', to: id }
    : { from: id, relation: 'blocked_by', to: target.id };
}
