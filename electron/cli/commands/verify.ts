import { noticeLines } from '#shared/notices.ts';
import type { Check } from '#shared/operations/queue/checks.ts';
import { parseFlags } from '../flags.ts';
import { columns, exitCodes, print, printJson } from '../output/print.ts';
import { indent, lines } from '../output/text.ts';
import { runChecks } from '../run-checks.ts';

export async function run(args: string[]): Promise<number> {
  const { values } = parseFlags('telar verify', args, {});
  const { notices, ...recorded } = await runChecks();
  const ok = recorded.checks.every(({ status }) => status === 'passed' || status === 'unreviewed');
  if (values.json) printJson({ ok, ...recorded, notices });
  else print(lines(checksText(recorded.work, recorded.checks), ...noticeLines({ notices })));
  return ok ? 0 : exitCodes.failed;
}

function checksText(work: string, checks: Check[]): string {
  if (checks.length === 0) return `No rule of ${work} has a check.`;
  const label = ({ status }: Check): string =>
    status === 'unreviewed' ? 'skipped: the owner has not reviewed it' : status;
  return lines(
    columns(checks.map((check) => [check.rule, label(check), check.command])),
    ...checks.map(
      ({ rule, status, title, output = '' }) =>
        status === 'failed' && `\n${rule}: ${title}\n${indent(output.trimEnd())}`,
    ),
  );
}
