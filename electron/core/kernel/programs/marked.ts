import { execFile } from 'node:child_process';
import { readdir, readFile } from 'node:fs/promises';
import { setTimeout } from 'node:timers/promises';
import { promisify } from 'node:util';
import { second } from '#shared/time.ts';

// A process's id is given to another after it ends, so Telar knows its own by a random mark in their environment.
// That is inherited through `nohup`, `setsid` and a parent that has gone.

interface Listed {
  pid: number;
  parent: number;
  isMarked: boolean;
}

const timeToLeave = 3 * second;
const lookEvery = 100;

/** Undefined for one that has ended, or is another user's. */
async function fromProc(pid: number, mark: string): Promise<Listed | undefined> {
  const files = await Promise.all(
    ['stat', 'environ'].map((name) => readFile(`/proc/${pid}/${name}`, 'latin1')),
  ).catch(() => undefined);
  const [stat = '', environment = ''] = files ?? [];
  const [state, parent] = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  return files && state !== 'Z'
    ? { pid, parent: Number(parent), isMarked: environment.includes(mark) }
    : undefined;
}

async function listProcesses(mark: string, only?: number): Promise<Listed[]> {
  if (process.platform === 'linux') {
    const pids = only ? [only] : (await readdir('/proc')).map(Number).filter(Number.isInteger);
    const listed: Listed[] = [];
    for (const pid of pids) listed.push(...[(await fromProc(pid, mark)) ?? []].flat());
    return listed;
  }
  const { stdout } = await promisify(execFile)('ps', ['-axEww', '-o', 'pid=,ppid=,command='], {
    maxBuffer: 2 ** 28,
  });
  return [...stdout.matchAll(/^ *(\d+) +(\d+) (.*)/gm)]
    .map(([, pid, parent, rest = '']) => ({
      pid: Number(pid),
      parent: Number(parent),
      isMarked: rest.includes(mark),
    }))
    .filter(({ pid }) => pid === (only ?? pid));
}

/** With no `pid`, whether any process has the mark. One that is just starting another program shows none for a moment. */
export async function isRunning(mark: string, pid?: number): Promise<boolean> {
  const isListed = async (): Promise<boolean> =>
    (await listProcesses(mark, pid)).some(({ isMarked }) => isMarked);
  return (await isListed()) || setTimeout(lookEvery).then(isListed);
}

/** Those that have the mark, and their descendants. A core that one of them started is none of them. */
async function family(mark: string): Promise<number[]> {
  const all = (await listProcesses(mark)).filter(({ pid }) => pid !== process.pid);
  const found = new Set(all.flatMap(({ pid, isMarked }) => (isMarked ? pid : [])));
  const children = Map.groupBy(all, ({ parent }) => parent);
  for (const pid of found) for (const child of children.get(pid) ?? []) found.add(child.pid);
  return [...found];
}

/** Asks them to end, and after a while makes them. */
export async function endMarked(mark: string): Promise<void> {
  const [asked, deadline] = [new Set<number>(), performance.now() + timeToLeave];
  for (let left = await family(mark); left.length > 0; left = await family(mark)) {
    const isOverdue = performance.now() > deadline;
    for (const pid of left) if (isOverdue || !asked.has(pid)) signal(pid, isOverdue ? 'SIGKILL' : 'SIGTERM');
    for (const pid of left) asked.add(pid);
    // One that is stuck in the kernel will end when it comes out.
    if (performance.now() > deadline + timeToLeave) return;
    await setTimeout(lookEvery);
  }
}

function signal(pid: number, name: NodeJS.Signals): void {
  try {
    process.kill(pid, name);
  } catch {
    // It has ended meanwhile.
  }
}
