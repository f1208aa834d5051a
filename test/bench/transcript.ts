import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from 'playwright-core';
import { seededLoom, signIn } from './subject.ts';
import { framesWhileScrolling, median, openQueue } from './window.ts';

const rounds = 5;
const lastWords = 'That is all.';

/** What Claude Code would print. Of ten events, four are messages, five are reads and one is an edit. */
function stream(events: number) {
  const said = (block: object) => ({ type: 'assistant', message: { content: [block] } });
  const lines = Array.from({ length: events }, (_, at) => {
    const text = `Step ${at} rounds **each total** once, in \`prices.ts\`.\n\n- The tax comes after.\n- The tests agree.`;
    if (at === events - 1) return said({ type: 'text', text: lastWords });
    if (at % 10 < 4) return said({ type: 'text', text });
    const edit = {
      old_string: `const total = Math.floor(net * ${at});`,
      new_string: `const total = Math.round(net * ${at});`,
    };
    const input = { file_path: `src/prices-${at}.ts`, ...(at % 10 === 9 && edit) };
    const result = {
      type: 'tool_result',
      tool_use_id: `call-${at}`,
      content: 'export const rate = 21;\n'.repeat(10),
    };
    return [
      // An edit under its usual name would have to ask the guard.
      said({ type: 'tool_use', id: result.tool_use_id, name: at % 10 === 9 ? 'Change' : 'Read', input }),
      { type: 'user', message: { content: [result] } },
    ];
  });
  const all = [...lines.flat(), { type: 'result', is_error: false }];
  return all.map((line) => `${JSON.stringify(line)}\n`).join('');
}

/** From the address of a work's Agent tab to the last words of its transcript, by the page's own clock. */
function timeToEnd(page: Page, id: string) {
  return page.evaluate(
    async ([item, words]) => {
      const began = performance.now();
      history.pushState(null, '', `?screen=queue&item=${item}&part=agent`);
      const transcript = () => document.querySelector(`article[aria-label=${item}] [aria-label=Transcript]`);
      while (!transcript()?.textContent.includes(words)) await new Promise(requestAnimationFrame);
      return performance.now() - began;
    },
    [id, lastWords],
  );
}

export async function transcriptFigures(scratch: string) {
  const hosts = join(scratch, 'hosts');
  mkdirSync(hosts);
  writeFileSync(join(hosts, 'claude'), `#!/bin/sh\nexec cat "$0.$TELAR_SESSION"\n`, { mode: 0o755 });
  const subject = await seededLoom(join(scratch, 'transcript'), 0, {
    PATH: `${hosts}:/usr/bin:/bin`,
    SHELL: '',
  });
  const { project, env, call } = subject;
  const commit = 'git -c user.name=Bench -c user.email=bench@example.invalid commit -qm First --allow-empty';
  execFileSync('sh', ['-c', `git init -q -b main && ${commit}`], { cwd: project, env });
  const owner = await signIn(subject);
  await call('project.add', { path: project });
  // Each is opened once, so none comes from a cache. The first only loads the highlighter.
  const sizes = [50, ...Array.from({ length: rounds }, () => [50, 50_000]).flat()];
  const works = [];
  for (const [index, events] of sizes.entries()) {
    writeFileSync(join(hosts, `claude.launch-${index + 1}`), stream(events));
    const { id: work } = await call('node.create', { type: 'work', title: `${events} events` });
    const { id } = await owner('launch.start', { work, host: 'claude' });
    while (!(await owner('launch.get', { id })).endedAt) await sleep(200);
    works.push(work);
  }
  await subject.stop();

  const { app, page } = await openQueue(env);
  const times = [];
  for (const work of works) {
    times.push(await timeToEnd(page, work));
    await sleep(2000);
  }
  const frames = await framesWhileScrolling(page, '[aria-label=Transcript]', -40);
  await app.close();
  const [small, large] = [50, 50_000].map((size) =>
    median(times.filter((_, at) => at > 0 && sizes[at] === size)),
  );
  return { small, large, frames };
}
