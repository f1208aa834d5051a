import type { Input } from '#shared/operations/index.ts';
import { machineWithLoom } from '#test/support/command.ts';
import { pin } from '#test/support/loom.ts';
import { token } from '#test/vault/stocked.ts';

export const node = (script: string) => ['--', process.execPath, '-e', script];

/** The built command on a running core with TOKEN in its open vault. Session a holds work that may use it. */
export async function stockedMachine(card: Partial<Input<'node.create'>> = {}) {
  const machine = await machineWithLoom();
  const core = await machine.serve();
  const { body } = await machine.post('owner.login', { pin });
  const owner = async (operation: string, input = {}) =>
    (await machine.post(operation, input, { Authorization: `Bearer ${body.token}` })).body;
  const { id: resource } = await owner('node.create', { type: 'resource', title: 'Registry', ...card });
  const { id: procedure } = await owner('node.create', { type: 'procedure', title: 'Publish' });
  await owner('vault.open', { pin });
  await owner('secret.put', { name: 'TOKEN', value: token, resource });
  const links = [
    { relation: 'uses', to: resource },
    { relation: 'follows', to: procedure },
  ];
  const work = (await machine.post('work.start', { title: 'Publish', links })).body.work.id;
  return { machine, core, owner, work };
}
