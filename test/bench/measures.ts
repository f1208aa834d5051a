import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { nodeScript, scriptIn } from '#core/hosts/setup/launcher-forms.ts';
import { rareWord } from './backlog.ts';
import { commandFile, post, type Subject } from './subject.ts';

/** The median milliseconds of each task. They take turns, so that a busy moment weighs on all alike. */
export async function medians(tasks: (() => unknown)[], rounds: number) {
  const times = tasks.map((): number[] => []);
  for (let round = 0; round < rounds; round++) {
    for (const [position, task] of tasks.entries()) {
      const began = performance.now();
      await task();
      times[position].push(performance.now() - began);
    }
  }
  return times.map((each) => each.sort((a, b) => a - b)[Math.floor(rounds / 2)]);
}

export function wholeProcesses({ project: cwd, env }: Subject, node: string) {
  const event = {
    hook_event_name: 'PreToolUse',
    session_id: 'bench',
    cwd,
    tool_name: 'Edit',
    tool_input: { file_path: 'a.ts' },
  };
  const run = (args: string[]) => () => execFileSync(node, args, { cwd, env, input: '' });
  const nextEvent = () => JSON.stringify({ ...event, tool_use_id: String(performance.now()) });
  run([commandFile, 'setup', 'claude'])();
  const installed = JSON.parse(readFileSync(join(cwd, '.claude/settings.json'), 'utf8')).hooks.PreToolUse[0]
    .hooks[0];
  const asHost =
    (program: string, args: string[], variables = {}) =>
    () =>
      execFileSync(program, args, {
        cwd,
        env: { ...env, TELAR_SESSION: '', ...variables },
        input: nextEvent(),
      });
  // What setup writes where there is no sh. The PowerShell that starts it there is the host's, and is not timed.
  const shellLess = join(env.HOME, 'launcher-without-sh');
  writeFileSync(shellLess, scriptIn(nodeScript, node, commandFile), { mode: 0o755 });
  return medians(
    [
      run(['-e', '0']),
      run([commandFile, 'work', 'ready']),
      asHost('/bin/sh', ['-c', installed.command]),
      asHost('/bin/sh', ['-c', installed.command], { PATH: '/nowhere' }),
      asHost(shellLess, ['hook', 'claude']),
    ],
    61,
  );
}

/** The frequent calls, as one agent that holds work makes them. */
export async function frequentCalls({ call }: Subject, session: string) {
  const { id } = (await call('work.claim', {}, session)).work;
  let checks = 0;
  return {
    ready: () => call('work.ready', {}, session),
    log: () => call('work.log', { id, text: 'Ran the tests, and they pass' }, session),
    briefing: () => call('context.get', { id }, session),
    guard: () =>
      call(
        'guard.check',
        checks++ % 2 ? { path: 'src/a.ts' } : { command: 'git status && rg refund src' },
        session,
      ),
    authorship: () => call('stats.authorship', {}, session),
    search: () => call('node.search', { query: rareWord }, session),
  };
}

const warmUpMs = 5000;

async function rate(clients: ((turn: number) => Promise<unknown>)[], seconds: number) {
  // Nothing is counted while the code is being compiled.
  const start = performance.now() + warmUpMs;
  const end = start + seconds * 1000;
  let done = 0;
  await Promise.all(
    clients.map(async (client, first) => {
      for (let turn = first; performance.now() < end; turn++) {
        await client(turn);
        if (performance.now() > start) done++;
      }
    }),
  );
  return done / seconds;
}

const echoServer = `const server = require('node:http').createServer((request, response) => request.pipe(response));
server.listen(0, '127.0.0.1', () => console.log(server.address().port));`;

/** Calls a second by 16 agents, and by as many clients of a bare echo server. */
export async function throughput(subject: Subject) {
  const agents = await Promise.all(
    Array.from({ length: 16 }, (_, n) => frequentCalls(subject, `agent-${n}`)),
  );
  const mix = ['guard', 'guard', 'log', 'guard', 'ready', 'guard', 'guard', 'log', 'guard', 'briefing'];
  const telar = await rate(
    agents.map((calls) => (turn) => calls[mix[turn % mix.length]]()),
    5,
  );

  const server = spawn(process.execPath, ['-e', echoServer]);
  const port = Number((await once(server.stdout, 'data'))[0]);
  const echo = await rate(
    agents.map(() => () => post(`http://127.0.0.1:${port}`, {}, { path: 'src/a.ts' })),
    5,
  );
  server.kill();
  return { telar, echo };
}

export function residentMegabytes({ pid }: Subject) {
  return Number(execFileSync('ps', ['-o', 'rss=', '-p', String(pid)], { encoding: 'utf8' })) / 1024;
}
