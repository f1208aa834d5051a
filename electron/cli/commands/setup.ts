import { PlainError } from '#shared/errors.ts';
import type { SetupReport } from '#shared/operations/hosts/setup.ts';
import { agentHosts } from '#shared/vocabulary.ts';
import { withoutWording } from '#shared/wording.ts';
import { call } from '../client/call-core.ts';
import { commandFile } from '../client/package.ts';
import { parseFlags } from '../flags.ts';
import { loadSetup } from '../load-core.ts';
import { columns, exitCodes, print, printJson } from '../output/print.ts';
import { indent, lines } from '../output/text.ts';

export async function run(args: string[]): Promise<number> {
  const flags = { 'dry-run': { type: 'boolean' }, remove: { type: 'boolean' } } as const;
  const { values, positionals } = parseFlags('telar setup', args, flags, 1);
  const host = agentHosts.find((known) => known === positionals[0]?.toLowerCase());
  if (host === undefined)
    throw new PlainError('invalid', 'Name the agent host.', `telar setup ${agentHosts.join('|')}`);
  const { remove, 'dry-run': dryRun } = values;
  const folder = process.cwd();

  // Registering comes first: a hook with no loom behind it would refuse everything.
  const project =
    remove || dryRun ? undefined : (await call('project.add', { path: folder }, { leavesNotices: true })).id;
  const report = (await loadSetup()).connectHost({ folder, host, commandFile, dryRun, remove });
  if (values.json) printJson({ project, ...withoutWording(report) });
  else
    print(
      lines(
        project && `${folder} is in ${project}.`,
        dryRun && 'A dry run: nothing was changed.',
        reportText(report),
      ),
    );
  return report.files.some(({ change }) => change === 'skipped') ? exitCodes.badInput : 0;
}

function reportText({ files, next }: SetupReport): string {
  return lines(
    columns(files.map(({ change, path }) => [`  ${change}`, path])),
    ...files.map(({ path, content }) => content && `\n${path} would hold:\n${indent(content.trimEnd())}`),
    ...files.map(
      ({ path, problem }) => problem && `\n${path} was left alone (${problem}). Mend it, and run this again.`,
    ),
    next.length > 0 && `\nStill to do:\n${next.map((step) => `  - ${step}`).join('\n')}`,
  );
}
