import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { ownerOf } from '#test/hosts/launches/launch-pad.ts';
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

/** A running core that finds one real host on its PATH, and a project in which nothing is set up. */
export async function launchable(name: RealHost, contents: Record<string, string> = files) {
  const machine = await machineWithLoom();
  const project = scratchRepository(contents);
  const host = await realHost(name, machine, project);
  writeFileSync(join(machine.root, '.gitconfig'), '[user]\nname = Owner\nemail = owner@example.invalid\n');
  for (const variable of Object.keys(machine.env)) delete machine.env[variable];
  Object.assign(machine.env, host.env);
  await machine.serve();
  const owner = ownerOf(machine, project);
  await owner('project.add', { path: project });
  onTestFinished(() => owner('launch.halt'));
  return { machine, project, host, owner };
}
