import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { openLoom, type TestCaller } from '#test/support/loom.ts';
import { scratchFolder } from '#test/support/scratch.ts';

export function issue(id: string, fields: object = {}) {
  return { id, title: `Issue ${id}`, status: 'open', created_at: '2025-03-01T10:00:00Z', ...fields };
}

export function waitsFor(...ids: string[]) {
  return ids.map((id) => ({ depends_on_id: id, type: 'blocks' }));
}

export function childOf(...ids: string[]) {
  return ids.map((id) => ({ depends_on_id: id, type: 'parent-child' }));
}

export function jsonLines(...lines: (object | string)[]) {
  return lines.map((line) => `${typeof line === 'string' ? line : JSON.stringify(line)}\n`).join('');
}

export async function imported(caller: TestCaller, externalId: string) {
  const { items } = await caller('node.list', { type: 'work', limit: 500 });
  const found = items.findLast((item) => item.externalId === externalId);
  return caller('node.get', { id: found?.id ?? externalId });
}

export async function readyIds(caller: TestCaller) {
  return (await caller('work.ready', { limit: 500 })).items.map(({ externalId }) => externalId);
}

/** A loom, and a beads file that each import writes anew. */
export async function openBeads() {
  const loom = await openLoom();
  const path = join(scratchFolder(), 'issues.jsonl');
  const write = (...lines: (object | string)[]) => writeFileSync(path, jsonLines(...lines));
  return {
    loom,
    path,
    write,
    agent: loom.agent(),
    get: (id: string) => imported(loom.owner, id),
    bring: (...lines: (object | string)[]) => {
      write(...lines);
      return loom.owner('import.beads', { path });
    },
  };
}
