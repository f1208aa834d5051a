import { execFileSync } from 'node:child_process';
import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { medians } from './measures.ts';
import { commandFile, seededLoom, signIn, type Subject } from './subject.ts';

const sourceOf = (file: number) =>
  Array.from(
    { length: 60 },
    (_, line) => `export const value${file}_${line} = ${(file * 7919 + line) % 1009};\n`,
  ).join('');
export const pathOf = (file: number) => `src/part-${Math.floor(file / 100)}/file-${file}.ts`;

export function fillRepository(project: string, files: number) {
  for (let file = 0; file < files; file++) {
    mkdirSync(join(project, pathOf(file), '..'), { recursive: true });
    writeFileSync(join(project, pathOf(file)), sourceOf(file));
  }
  const script =
    'git init -q && git -c core.bigFileThreshold=1 add . && git -c user.name=Bench -c user.email= -c gc.auto=0 commit -qm First';
  execFileSync('sh', ['-c', script], { cwd: project });
}

/** How long something takes, and how long another caller waits meanwhile. */
export async function besideBystander(call: Subject['call'], act: () => Promise<unknown>) {
  let [longestWait, isActing] = [0, true];
  await call('work.ready', {}, 'bystander');
  const bystander = (async () => {
    while (isActing) {
      const asked = performance.now();
      await call('work.ready', {}, 'bystander');
      longestWait = Math.max(longestWait, performance.now() - asked);
      await setTimeout(2);
    }
  })();
  const began = performance.now();
  await act();
  const took = performance.now() - began;
  isActing = false;
  await bystander;
  return { took, longestWait };
}

/** What it costs to record each call's changes in a repository of so many files, through the hook as it is installed. */
export async function tracking(scratch: string, files: number, node: string) {
  const subject = await seededLoom(join(scratch, `tracking-${files}`), 0);
  const { project: cwd, env, call } = subject;
  fillRepository(cwd, files);
  await call('project.add', { path: cwd });
  execFileSync(node, [commandFile, 'setup', 'claude'], { cwd, env, input: '' });
  const owner = await signIn(subject);
  await owner('policy.set', { guard: 'assist' });

  const { took: firstSnapshot, longestWait } = await besideBystander(call, () =>
    call('work.start', { title: 'Edit' }),
  );

  const { hooks } = JSON.parse(readFileSync(join(cwd, '.claude/settings.json'), 'utf8'));
  let step = 0;
  const change = () => appendFileSync(join(cwd, pathOf(step % 20)), `// Step ${step}\n`);
  const toolCall =
    (tool_name: string, inputOf: () => object, act = () => {}) =>
    () => {
      const event = {
        session_id: 'agent',
        cwd,
        tool_name,
        tool_use_id: `call-${++step}`,
        tool_input: inputOf(),
      };
      const hook = (hook_event_name: string) =>
        execFileSync('/bin/sh', ['-c', hooks[hook_event_name][0].hooks[0].command], {
          cwd,
          env: { ...env, TELAR_SESSION: '' },
          input: JSON.stringify({ ...event, hook_event_name }),
          encoding: 'utf8',
        });
      if (hook('PreToolUse').includes('deny')) throw new Error('The guard refused a call of the benchmark.');
      act();
      hook('PostToolUse');
    };
  const [empty, status, edit, command, reading] = await medians(
    [
      () => execFileSync(node, ['-e', '0'], { env }),
      () => execFileSync('git', ['status', '--porcelain'], { cwd, env }),
      toolCall('Edit', () => ({ file_path: join(cwd, pathOf(step % 20)) }), change),
      toolCall('Bash', () => ({ command: 'node generate.js' }), change),
      toolCall('Bash', () => ({ command: 'rg refund src/part-0' })),
    ],
    31,
  );

  const { bytes: before } = await owner('snapshot.usage');
  for (const last = step + 1000; step < last; step++) {
    await call('guard.check', { path: pathOf(step % 20) });
    change();
    await call('guard.done');
  }
  const grown = (await owner('snapshot.usage')).bytes - before;
  await subject.stop();
  return { empty, status, edit, command, reading, firstSnapshot, longestWait, grown };
}
