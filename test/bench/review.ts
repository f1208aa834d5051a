import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from 'playwright-core';
import { seededLoom } from './subject.ts';
import { framesWhileScrolling, median, openQueue } from './window.ts';

const rounds = 9;

/** Ten lines are kept, and then five are changed, in each of `blocks`. A block adds ten lines to a diff. */
function source(file: number, blocks: number, rounding: string) {
  const lines = Array.from({ length: blocks * 15 }, (_, line) =>
    line % 15 < 10
      ? `export const rate${line} = { region: 'r${file}', share: ${line} / 100 }; // as agreed`
      : `export const total${line} = (net: number): number => Math.${rounding}(net * ${file}.${line});`,
  );
  return `${lines.join('\n')}\n`;
}

/** From the address of a work to its first highlighted line. The page's own clock leaves the driver out. */
function timeToFirstFile(page: Page, id: string) {
  return page.evaluate(async (item) => {
    const began = performance.now();
    history.pushState(null, '', `?screen=review&item=${item}`);
    const firstFile = () => document.querySelector(`[aria-label=${item}] diffs-container`);
    while (!firstFile()?.shadowRoot?.querySelector('[data-line] span'))
      await new Promise(requestAnimationFrame);
    return performance.now() - began;
  }, id);
}

/** Each work is opened once, and the newest first, since the window reads the next one ahead. So none comes from a cache. */
export async function reviewFigures(scratch: string) {
  const { project, env, call, stop } = await seededLoom(join(scratch, 'review'), 0);
  const sizes = { small: { files: 1, blocks: 1 }, large: { files: 200, blocks: 5 } };
  const works = Array.from({ length: rounds + 1 }, (_, round) =>
    Object.entries(sizes).map(([name, size]) => ({
      name,
      ...size,
      round,
      folder: `${name}${round}`,
      id: '',
    })),
  ).flat();
  function write({ folder, files, blocks, round }, rounding: string) {
    mkdirSync(join(project, folder), { recursive: true });
    for (let file = 0; file < files; file++)
      writeFileSync(
        join(project, folder, `prices-${file}.ts`),
        source(round * 1000 + file, blocks, rounding),
      );
  }
  for (const work of works) write(work, 'floor');
  const identity = '-c user.name=Bench -c user.email=bench@example.invalid';
  execFileSync('sh', ['-c', `git init -q -b main && git add . && git ${identity} commit -qm First`], {
    cwd: project,
    env,
  });
  await call('project.add', { path: project });
  for (const work of works) {
    work.id = (await call('work.start', { title: work.folder })).work.id;
    await call('guard.check', { command: `sed -i s/floor/round/ ${work.folder}/*` });
    write(work, 'round');
    await call('guard.done');
    await call('work.close', { id: work.id, result: 'Rounded', verification: 'Look' });
    if (work.round === 0) await call('work.start', { title: 'In the queue' }, work.name);
  }
  await stop();

  const { app, page } = await openQueue(env);
  const times = { small: [], large: [] };
  for (const { id, name, round } of works.toReversed()) {
    const time = await timeToFirstFile(page, id);
    // The first round loads the highlighter, and asks git where each work's code is.
    if (round < rounds) times[name].push(time);
    await sleep(round < rounds ? 3000 : 10_000);
  }
  await timeToFirstFile(page, works.at(-1).id);
  await sleep(3000);
  const frames = await framesWhileScrolling(page, 'diffs-container', 40);
  await app.close();
  return { small: median(times.small), large: median(times.large), frames };
}
