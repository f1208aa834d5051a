import { isDeepStrictEqual } from 'node:util';
import type { Input } from '#shared/operations/index.ts';
import { refusals } from '#test/guard/shop.ts';
import { openLoom } from '#test/support/loom.ts';
import { scratchRepository } from '#test/support/scratch.ts';

export const lines = (text: TemplateStringsArray) =>
  text.raw
    .join('')
    .trim()
    .split(/\s*\n\s*/);

/** A project with these files, and an agent in it that holds work. */
export async function openProject(files: Record<string, string>) {
  const loom = await openLoom();
  const folder = scratchRepository(files);
  const { id: project } = await loom.owner('project.add', { path: folder });
  const agent = loom.agent('a', folder);
  await agent('work.start', { title: 'Refunds' });
  const ask = (question: string | Input<'guard.check'>) => refusals(agent, question);
  const setPolicy = (change: Input<'policy.set'>) => loom.owner('policy.set', { project, ...change });

  /** The commands that are refused for just these reasons. */
  async function answering(commands: string[], codes: string[]) {
    const answers = await Promise.all(commands.map(ask));
    return commands.filter((_, position) => isDeepStrictEqual(answers[position], codes));
  }
  return { loom, folder, project, agent, ask, setPolicy, answering };
}
