import { globSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { openLoom, pin } from '#test/support/loom.ts';
import { scratchFolder } from '#test/support/scratch.ts';

export const token = 'k9$w:+q/7z';

/** An open vault with TOKEN in it, and an agent whose work uses the resource that lists it. */
export async function stockedLoom() {
  const loom = await openLoom();
  const folder = scratchFolder();
  await loom.owner('project.add', { path: folder });
  const { id: resource } = await loom.owner('node.create', { type: 'resource', title: 'Registry' });
  await loom.owner('vault.open', { pin });
  await loom.owner('secret.put', { name: 'TOKEN', value: token, resource });
  const agent = loom.agent('a', folder);
  const start = async (by = agent) =>
    (await by('work.start', { title: 'Publish', links: [{ relation: 'uses', to: resource }] })).work.id;
  return { loom, owner: loom.owner, folder, resource, agent, start, work: await start() };
}

export function filesHolding(folder: string, text: string) {
  return globSync('**/*', { cwd: folder }).filter((name) => {
    const file = join(folder, name);
    return statSync(file).isFile() && readFileSync(file).includes(text);
  });
}
