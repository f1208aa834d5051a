import { spawnSync } from 'node:child_process';
import {
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { expect } from 'vitest';
import { done, openLoom, type TestLoom } from '#test/support/loom.ts';
import { scratchRepository } from '#test/support/scratch.ts';

export const numbered = (count: number, word = 'line') =>
  Array.from({ length: count }, (_, at) => `${word} ${at + 1}\n`).join('');

const identity = {
  GIT_AUTHOR_NAME: 'Test',
  GIT_AUTHOR_EMAIL: 'test@example.invalid',
  GIT_COMMITTER_NAME: 'Test',
  GIT_COMMITTER_EMAIL: 'test@example.invalid',
};

export function sh(folder: string, command: string) {
  const env = { ...process.env, ...identity, GIT_CONFIG_GLOBAL: '/dev/null' };
  const { status, stdout, stderr } = spawnSync('bash', ['-c', command], {
    cwd: folder,
    env,
    encoding: 'utf8',
  });
  return { status, output: stdout + stderr };
}

/** What the owner does, with Telar not looking. */
export function byHand(folder: string) {
  const read = (path: string) => readFileSync(join(folder, path), 'utf8');
  function write(path: string, content: string | Buffer) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return {
    read,
    write,
    has: (path: string) => existsSync(join(folder, path)),
    replace: (path: string, from: string, to: string) => write(path, read(path).replace(from, to)),
    sh(command: string) {
      const { status, output } = sh(folder, command);
      expect(status, output).toBe(0);
      return output.trim();
    },
  };
}

/** Every file outside `.git`, with its bytes and whether it may be run. */
export function contentsOf(folder: string) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter(
    (entry) => !entry.isDirectory(),
  );
  const entries = files.map(({ parentPath, name }) => {
    const file = join(parentPath, name);
    const stats = lstatSync(file);
    const path = relative(folder, file);
    if (path.split('/').includes('.git')) return undefined;
    return [
      path,
      stats.isSymbolicLink()
        ? `-> ${readlinkSync(file)}`
        : `${stats.mode & 0o100 ? 'x ' : ''}${readFileSync(file, 'latin1')}`,
    ];
  });
  return Object.fromEntries(entries.filter(Boolean));
}

/** An agent that holds work, and asks the guard before each tool call as a host's hook does. */
export async function agentIn(loom: TestLoom, folder: string, name: string) {
  const call = loom.agent(name, folder);
  const { id: work } = (await call('work.start', { title: `The work of ${name}` })).work;
  const hand = byHand(folder);
  let calls = 0;

  async function begin(question) {
    const callId = `${name}-${++calls}`;
    loom.clock.advance(Math.max(0, Date.now() - loom.clock.now()));
    const verdict = await call('guard.check', { ...question, callId });
    expect(verdict.reasons).toEqual([]);
    async function end(ending = {}) {
      loom.clock.advance(Math.max(0, Date.now() - loom.clock.now()));
      await call('guard.done', { callId, ...ending });
    }
    return { ...verdict, end };
  }
  async function during(question, act: () => unknown) {
    const { end, snapshot } = await begin(question);
    act();
    await end();
    return snapshot;
  }

  return {
    call,
    work,
    begin,
    write: (path: string, content: string | Buffer) => during({ path }, () => hand.write(path, content)),
    replace: (path: string, from: string, to: string) => during({ path }, () => hand.replace(path, from, to)),
    /** Returns the snapshot that the guard took, if any. */
    run: (command: string) => during({ command }, () => sh(folder, command)),
    /** Runs a command, and tells its outcome as a host would. */
    async observe(command: string) {
      const { end } = await begin({ command });
      const { status, output } = sh(folder, command);
      await end({ outcome: status === 0 ? 'passed' : 'failed', output });
    },
    /** What the guard would say, without running it: nothing, or why it needs approval. */
    async objection(command: string) {
      const { reasons } = await call('guard.check', { command, dryRun: true });
      expect(reasons.filter(({ code }) => code !== 'approval_required')).toEqual([]);
      return reasons[0]?.message;
    },
    async approved(command: string) {
      const { items } = await call('project.list');
      const request = await call('approval.request', {
        work,
        destination: items[0].resource,
        summary: 'Tidy',
        actions: [{ command, why: 'Needed' }],
      });
      await loom.owner('approval.decide', { id: request.id, decision: 'approve' });
      return request;
    },
    close: () => call('work.close', { id: work, ...done }),
    changes: () => call('work.changes', { id: work }),
    paths: async () => (await call('work.changes', { id: work })).files.map(({ path }) => path),
    /** The lines that its diff adds and removes. */
    lines: async () =>
      (await call('work.diff', { id: work })).patch
        .split('\n')
        .filter((line) => /^[+-](?![+-]{2} )/.test(line)),
    undo: (dryRun?: boolean) => loom.owner('work.undo', { id: work, dryRun }),
  };
}

export async function openWorkplace(
  folder = scratchRepository({
    'a.txt': numbered(20),
    'b.txt': numbered(5),
    '.gitignore': 'dist/\n*.db\nnode_modules/\n',
  }),
) {
  const loom = await openLoom();
  await loom.owner('project.add', { path: folder });
  return {
    loom,
    folder,
    owner: byHand(folder),
    agent: (name = 'a', cwd = folder) => agentIn(loom, cwd, name),
  };
}
