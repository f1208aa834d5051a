import { execFileSync, spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { backlog } from './backlog.ts';
import { medians } from './measures.ts';
import { commandFile, type Subject } from './subject.ts';

type Items = ReturnType<typeof backlog>;

const quiet = { stdio: 'pipe', maxBuffer: Infinity } as const;

function taskwarrior(folder: string, items: Items) {
  const env = { ...process.env, TASKRC: '/dev/null', TASKDATA: folder };
  const uuids = new Map(items.map(({ id }) => [id, randomUUID()]));
  const tasks = items.map(({ id, title, description, status, priority, created_at, dependencies }) => ({
    uuid: uuids.get(id),
    description: title,
    annotations: [{ entry: created_at.replaceAll(/[-:]|\.000/g, ''), description }],
    status: status === 'closed' ? 'completed' : 'pending',
    priority: 'HHMLL'[priority],
    depends: dependencies.map(({ depends_on_id }) => uuids.get(depends_on_id)),
  }));
  execFileSync('task', ['import'], { ...quiet, env, input: JSON.stringify(tasks) });
  return () => execFileSync('task', ['ready'], { ...quiet, env });
}

function backlogMd(folder: string, items: Items) {
  const tasks = join(folder, 'backlog', 'tasks');
  mkdirSync(tasks, { recursive: true });
  writeFileSync(join(tasks, '..', 'config.yml'), 'project_name: Bench\nstatuses: ["To Do", "Done"]\n');
  const numberOf = (id) => Number(id.slice(2)) + 1;
  for (const { id, title, description, status, dependencies } of items) {
    const blockers = dependencies.map(({ depends_on_id }) => `TASK-${numberOf(depends_on_id)}`);
    const fields = `id: TASK-${numberOf(id)}\ntitle: ${title}\nstatus: ${status === 'closed' ? 'Done' : 'To Do'}\ndependencies: [${blockers.join()}]`;
    writeFileSync(
      join(tasks, `task-${numberOf(id)} - item.md`),
      `---\n${fields}\n---\n\n## Description\n\n${description}\n`,
    );
  }
  execFileSync('git', ['init'], { ...quiet, cwd: folder });
  return () => execFileSync('backlog', ['task', 'list', '--ready', '--plain'], { ...quiet, cwd: folder });
}

const peers = [
  { program: 'task', command: 'task ready', seed: taskwarrior },
  { program: 'backlog', command: 'backlog task list --ready', seed: backlogMd },
];

/** Each peer that is on the PATH, on the same backlog, against `telar work ready`. */
export async function* againstPeers({ size, project, env }: Subject, node: string) {
  const ready = () => execFileSync(node, [commandFile, 'work', 'ready'], { cwd: project, env });
  for (const { program, command, seed } of peers) {
    const version = spawnSync(program, ['--version'], { encoding: 'utf8' }).stdout?.trim();
    if (!version) continue;
    const folder = join(project, '..', program);
    mkdirSync(folder);
    const list = seed(folder, backlog(size));
    if (list().toString().split('\n').length < size / 10)
      throw new Error(`${command} does not list the backlog.`);
    const [peer, telar] = await medians([list, ready], 5);
    yield { name: `\`${command}\` ${version}`, peer, telar };
  }
}
