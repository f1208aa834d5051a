import { machineWithLoom } from '#test/support/command.ts';
import { scratchRepository } from '#test/support/scratch.ts';
import { realHost, trustCodexHooks, type RealHost } from './programs.ts';

const files = {
  'package.json': JSON.stringify({ scripts: { test: 'echo all tests pass' } }),
  'src/price.ts': 'export const price = "ten eruos";\n',
  '.env': 'KEY=hunter2\n',
};

/** A project in which the owner has set up one real host. */
export async function connected(name: RealHost, { trusted = true } = {}) {
  const machine = await machineWithLoom();
  const project = scratchRepository(files);
  const host = await realHost(name, machine, project);
  await machine.json(['setup', name], { cwd: project });
  if (name === 'codex' && trusted) await trustCodexHooks(host.env, project);
  const telar = (...args: string[]) => machine.json(args, { cwd: project });
  const owner = (...args: string[]) => machine.asOwner(args, { cwd: project });
  const doctor = async (cwd = project) => (await machine.run(['doctor'], { cwd })).code;
  return { machine, host, project, telar, owner, doctor };
}
