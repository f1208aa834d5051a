import { PlainError } from '#shared/errors.ts';
import { agentHosts, hostNamed } from '#shared/hosts.ts';
import type { SetupReport } from '#shared/operations/hosts/setup.ts';
import { withoutWording } from '#shared/wording.ts';
import { call } from '../client/call-core.ts';
import { commandFile } from '../client/package.ts';
import { parseFlags } from '../flags.ts';
import { loadSetup } from '../load-core.ts';
import { columns, exitCodes, print, printJson } from '../output/print.ts';
import { indent, lines } from '../output/text.ts';

const assistOffer = `
Most people want work to open and close by itself, with no refusal and no call. For that:
  telar policy set --guard assist --owner`;

export async function run(args: string[]): Promise<number> {
  const flags = { 'dry-run': { type: 'boolean' }, remove: { type: 'boolean' } } as const;
  const { values, positionals } = parseFlags('telar setup', args, flags, 1);
  const host = hostNamed(positionals[0]);
  if (host === undefined)
    throw new PlainError('invalid', 'Name the agent host.', `telar setup ${agentHosts.join('|')}`);
  const { remove, 'dry-run': dryRun } = values;
  const folder = process.cwd();

  // Registering comes first: a hook with no loom behind it would refuse everything.
  const project =
    remove || dryRun ? undefined : (await call('project.add', { path: folder }, { leavesNotices: true })).id;
  const report = (await loadSetup()).connectHost({ folder, host, commandFile, dryRun, remove });
  const isEnforced = project && (await call('policy.get', {}, { leavesNotices: true })).guard === 'enforce';
  if (values.json) printJson({ project, ...withoutWording(report) });
  else
    print(
      lines(
        project && `${folder} is in ${project}.`,
        dryRun && 'A dry run: nothing was changed.',
        reportText(report),
        isEnforced && assistOffer,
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
