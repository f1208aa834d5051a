import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { noticeLines } from '#shared/notices.ts';
import type { Check } from '#shared/operations/queue/checks.ts';
import { second } from '#shared/time.ts';
import { call } from '../client/call-core.ts';
import { parseFlags } from '../flags.ts';
import { columns, exitCodes, print, printJson } from '../output/print.ts';
import { indent, lines } from '../output/text.ts';

const outputKept = 2000;

export async function run(args: string[]): Promise<number> {
  const { values } = parseFlags('telar verify', args, {});
  const listed = await call('check.list', {});
  const notices = listed.notices ?? [];
  // Any call renews the lease, and a check may run for longer than that lasts.
  const renewing = setInterval(() => {
    call('core.status', {}).then(
      (status) => notices.push(...(status.notices ?? [])),
      () => {},
    );
  }, 20 * second).unref();

  const results = [];
  for (const { rule, command, status } of listed.checks) {
    if (status !== 'unreviewed') results.push({ rule, command, ...(await runCheck(command, listed.folder)) });
  }
  clearInterval(renewing);

  const recorded = await call('check.record', { id: listed.work, results });
  notices.push(...(recorded.notices ?? []));
  const ok = recorded.checks.every(({ status }) => status === 'passed' || status === 'unreviewed');
  if (values.json) printJson({ ok, ...recorded, notices });
  else print(lines(checksText(recorded.work, recorded.checks), ...noticeLines({ notices })));
  return ok ? 0 : exitCodes.failed;
}

async function runCheck(
  command: string,
  cwd: string | undefined,
): Promise<{ exitCode: number; output: string }> {
  const child = spawn(command, { shell: true, cwd, stdio: ['ignore', 'pipe', 'pipe'] });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding('utf8').on('data', (text: string) => (output = (output + text).slice(-outputKept)));
  }
  const [code] = (await once(child, 'close')) as [number | null];
  return { exitCode: code ?? 1, output };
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
