import { spawnSync } from 'node:child_process';
import { dirname, join } from 'node:path';
import { toFailure } from '#shared/errors.ts';
import { second } from '#shared/time.ts';
import { call } from '../client/call-core.ts';
import { readJson } from '../client/home.ts';
import { parseFlags } from '../flags.ts';
import { loadSetup } from '../load-core.ts';
import { exitCodes, print, printJson } from '../output/print.ts';
import { lines } from '../output/text.ts';

interface Finding {
  name: string;
  status: 'ok' | 'warning' | 'failed';
  message: string;
  hint?: string;
}

interface Hook {
  host: string;
  file: string;
  command: string;
}

const session = 'telar-doctor';

export async function run(args: string[]): Promise<number> {
  const { values } = parseFlags('telar doctor', args, {});
  const { installedHooks, isOnPath } = await loadSetup();
  let folder = process.cwd();
  while (installedHooks(folder).length === 0 && dirname(folder) !== folder) folder = dirname(folder);
  const hooks = installedHooks(folder);

  const checks = await examineCore();
  if (hooks.length === 0) {
    checks.push({
      name: 'hook',
      status: 'failed',
      message: 'No hook is installed here.',
      hint: 'telar setup claude|codex',
    });
  }
  checks.push(...hooks.flatMap((hook) => examineHook(hook, folder)));
  if (!isOnPath()) {
    checks.push({
      name: 'command',
      status: 'warning',
      message: '`telar` is not on the PATH.',
      hint: 'Add ~/.local/bin to it.',
    });
  }

  const ok = checks.every(({ status }) => status !== 'failed');
  if (values.json) printJson({ ok, checks });
  else
    print(
      lines(
        ...checks.flatMap(({ status, message, hint }) => [
          status.padEnd(9) + message,
          hint && ' '.repeat(9) + hint,
        ]),
      ),
    );
  return ok ? 0 : exitCodes.failed;
}

async function examineCore(): Promise<Finding[]> {
  try {
    const options = { identity: { session, cwd: process.cwd() }, timeout: 5 * second, leavesNotices: true };
    const { version, pid, project } = await call('core.status', {}, options);
    const core: Finding = {
      name: 'core',
      status: 'ok',
      message: `The core is up: version ${version}, process ${pid}.`,
    };
    if (project === undefined) {
      return [
        core,
        {
          name: 'project',
          status: 'failed',
          message: 'This folder is in no project.',
          hint: 'telar project add .',
        },
      ];
    }
    const { guard, until } = await call('policy.get', {}, options);
    const message = `This is ${project}, and its guard is set to ${guard}${until ? ` until ${until}` : ''}.`;
    const { problem } = await call('backup.list', {}, options);
    const backup: Finding[] = problem
      ? [{ name: 'backup', status: 'warning', message: problem, hint: 'telar backup folder --help' }]
      : [];
    return [core, { name: 'project', status: guard === 'observe' ? 'warning' : 'ok', message }, ...backup];
  } catch (thrown) {
    const { message, hint } = toFailure(thrown);
    return [{ name: 'core', status: 'failed', message, hint }];
  }
}

/** Runs the installed hook as its host would. The write that it asks about is one that no mode but observe allows. */
function examineHook({ host, file, command }: Hook, folder: string): Finding[] {
  const ask = (tool_name: string, tool_input: object): { status: number | null; stderr: string } =>
    spawnSync('sh', ['-c', command], {
      cwd: folder,
      env: { ...process.env, TELAR_SESSION: session, TELAR_TOKEN: '' },
      input: JSON.stringify({
        hook_event_name: 'PreToolUse',
        session_id: session,
        cwd: folder,
        tool_name,
        tool_input,
      }),
      encoding: 'utf8',
      timeout: 30 * second,
    });
  const fault = (message: string, hint = `telar setup ${host}`): Finding[] => [
    { name: host, status: 'failed', message, hint },
  ];

  const settings = [file, file.replace('.json', '.local.json')].map((each) =>
    readJson<{ disableAllHooks?: boolean }>(join(folder, each)),
  );
  if (settings.some((each) => each?.disableAllHooks))
    return fault(`Hooks are switched off for ${host}.`, 'Take disableAllHooks out of its settings.');
  const read = ask('Bash', { command: 'ls' });
  if (read.status !== 0)
    return fault(`The hook of ${host} refuses a read: ${read.stderr.trim().split('\n')[0]}`);
  if (ask('Bash', { command: `touch ${file}` }).status !== 2)
    return fault(`The hook of ${host} let a write pass that it should refuse.`);

  const works: Finding = {
    name: host,
    status: 'ok',
    message: `The hook of ${host} lets a read pass, and refuses a write.`,
  };
  const isRepository = spawnSync('git', ['rev-parse'], { cwd: folder }).status === 0;
  if (
    !isRepository ||
    spawnSync('git', ['grep', '-q', 'telar hook', 'HEAD', '--', file], { cwd: folder }).status === 0
  )
    return [works];
  return [
    works,
    {
      name: 'worktrees',
      status: 'warning',
      message: `${file} is not committed, so a new worktree is not guarded.`,
    },
  ];
}
