import { resolve } from 'node:path';
import type { Consequences } from '#shared/operations/upkeep/backups.ts';
import { callCore } from './client/call-core.ts';
import type { Identity } from './client/identity.ts';
import { inert } from './output/print.ts';
import { ask } from './terminal.ts';

/** Asks only at a terminal. Returns the report, less the projects that were found. */
export async function askWhereProjectsAre<Report extends Consequences>(
  report: Report,
  identity: Identity,
): Promise<Report> {
  if (!process.stdin.isTTY || report.missingProjects === undefined) return report;
  const missingProjects = [];
  for (const project of report.missingProjects)
    if (!(await find(project, identity))) missingProjects.push(project);
  return { ...report, missingProjects };
}

async function find(
  { id, name, path }: { id: string; name: string; path: string },
  identity: Identity,
): Promise<boolean> {
  for (;;) {
    const folder = await ask(inert(`${name} was at ${path}. Where is it now? (Enter skips it.)`));
    if (folder === '') return false;
    const outcome = await callCore('project.update', { id, path: resolve(folder) }, { identity });
    if (outcome.ok) return true;
    console.error(inert(outcome.error.message));
  }
}
