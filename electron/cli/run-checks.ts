import { spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Reply } from '#shared/operations/index.ts';
import { second } from '#shared/time.ts';
import { call, type CallOptions } from './client/call-core.ts';

const outputKept = 2000;

/** Runs the checks of the work that the caller holds, and records what they gave. */
export async function runChecks(options?: CallOptions): Promise<Reply<'check.record'>> {
  const listed = await call('check.list', {}, options);
  const notices = listed.notices ?? [];
  // Any call renews the lease, and a check may run for longer than that lasts.
  const renewing = setInterval(() => {
    call('core.status', {}, options).then(
      (status) => notices.push(...(status.notices ?? [])),
      () => {},
    );
  }, 20 * second).unref();

  const results = [];
  for (const { rule, command, status } of listed.checks) {
    if (status !== 'unreviewed') results.push({ rule, command, ...(await runCheck(command, listed.folder)) });
  }
  clearInterval(renewing);

  const recorded = await call('check.record', { id: listed.work, results }, options);
  return { ...recorded, notices: [...notices, ...(recorded.notices ?? [])] };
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
