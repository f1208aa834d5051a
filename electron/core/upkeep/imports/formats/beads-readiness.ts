import { say } from '#shared/messages/say.ts';
import { keyOf, type Edge, type Source, type SourceItem } from '../source.ts';
import { plainWords } from './values.ts';

// Work is ready in Telar where `bd ready` lists it. What bd passes over for its own nature gets a hold.

export interface Nature {
  type: string;
  status: string;
  awaits: string;
  isPinned: boolean;
  isEphemeral: boolean;
  isTemplate: boolean;
}

export const waitsForAll = 'waits for the children of';
export const waitsForAny = 'waits for a child of';

const workflowTypes = new Set(['merge request', 'molecule', 'message', 'agent', 'role', 'rig']);
/** `blocked` and `deferred` get their hold as in any tracker. What was in progress has no holder here. */
const workStatuses = new Set(['', 'open', 'in progress', 'blocked', 'deferred']);

export function reasonToWait(nature: Nature): SourceItem['waiting'] {
  const { type, status, awaits } = nature;
  if (type === 'gate') {
    const awaited = awaits === '' || awaits === 'human' ? say('imports.aPerson') : say('imports.anEvent');
    return { reason: say('imports.gate', { awaited }), isGate: true };
  }
  const what =
    (nature.isTemplate && say('imports.template')) ||
    (nature.isEphemeral && say('imports.ephemeral')) ||
    ((nature.isPinned || status === 'pinned') && say('imports.pinned')) ||
    (workflowTypes.has(type) && say('imports.ofType', { type })) ||
    (!workStatuses.has(status) && say('imports.notOpen'));
  return what ? { reason: say('imports.notListed', { what }) } : undefined;
}

/** Turns the edges that depend on other items into blockers, once all the items are known. */
export function resolveGates({ items }: Source): void {
  const children = new Map<string, SourceItem[]>();
  for (const item of items.values()) {
    for (const edge of item.edges?.filter(({ kind }) => kind === 'part of') ?? []) {
      if (!children.has(keyOf(edge))) children.set(keyOf(edge), []);
      children.get(keyOf(edge))?.push(item);
    }
  }

  function resolve(waiter: SourceItem, edge: Edge): Edge[] {
    const target = items.get(keyOf(edge));
    if (edge.kind === 'blocked by') return [isPinned(target) ? { ...edge, kind: 'related to' } : edge];
    if (edge.kind !== waitsForAll && edge.kind !== waitsForAny) return [edge];
    if (target === undefined) return [{ ...edge, kind: 'blocked by' }];
    const awaited = children.get(keyOf(edge))?.filter((child) => child !== waiter && !isPinned(child)) ?? [];
    if (edge.kind === waitsForAny && awaited.some(({ closed }) => closed)) return [edge];
    return [edge, ...awaited.map(({ id }) => ({ id, kind: 'blocked by' }))];
  }

  for (const [key, item] of items) {
    item.edges = item.edges?.flatMap((edge) => resolve(item, edge));
    // A hold would stop its children, which bd does list. While they are open it is not ready anyway.
    if (!item.waiting?.isGate && children.get(key)?.some(({ closed }) => !closed)) item.waiting = undefined;
  }
}

/** A pinned item never closes, so in beads it blocks nothing. */
function isPinned(item: SourceItem | undefined): boolean {
  return plainWords(item?.status ?? '') === 'pinned';
}
