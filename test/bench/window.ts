import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { _electron, type ElectronApplication, type Page } from 'playwright-core';
import { pin, type Subject } from './subject.ts';

const emptyApp = `const { app, BrowserWindow } = require('electron');
app.whenReady().then(() => new BrowserWindow().loadURL('data:text/html,<p>Empty'));`;

export const median = (values: number[]) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];

async function timed(task: () => Promise<unknown>) {
  const began = performance.now();
  await task();
  return performance.now() - began;
}

/** Playwright's own waits back off, which would be counted. */
const shown = (page: Page, selector: string) =>
  page.waitForFunction((found) => document.querySelector(found), selector);

async function launch(entry: string, env: Subject['env'], firstSight: string) {
  const began = performance.now();
  const args = [
    entry,
    '--disable-gpu',
    '--lang=en-US',
    ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
  ];
  const app = await _electron.launch({ executablePath: process.env.TELAR_ELECTRON, args, env });
  const page = await app.firstWindow();
  await shown(page, firstSight);
  return { app, page, time: performance.now() - began };
}

/** From the start to a PIN field with a core behind it, and from `g q` to the first rows. The PIN is slow on purpose, and left out. */
export async function openQueue(env: Subject['env']) {
  const { app, page, time } = await launch(join(import.meta.dirname, '../..'), env, '[type=password]');
  const toCore = await timed(() =>
    page.evaluate(`window.telar.call({ operation: 'core.status', input: {} })`),
  );
  await page.getByLabel('PIN').fill(pin);
  await page.keyboard.press('Enter');
  await shown(page, 'nav');
  const toRows = await timed(() => page.keyboard.type('gq').then(() => shown(page, '[role=option]')));
  return { app, page, time: time + toCore + toRows };
}

/** It takes over from the subject's core, which is gone afterwards. */
export async function windowFigures(subject: Subject) {
  const empty = join(subject.project, '..', 'empty.cjs');
  writeFileSync(empty, emptyApp);
  await subject.stop();
  const starts = { empty: [], telar: [] };
  for (let round = 0; round < 5; round++) {
    for (const [name, open] of Object.entries({
      empty: () => launch(empty, subject.env, 'p'),
      telar: () => openQueue(subject.env),
    })) {
      const { app, time } = await open();
      starts[name].push(time);
      await app.close();
    }
  }

  const { app, page } = await openQueue(subject.env);
  const figures = {
    emptyStart: median(starts.empty),
    start: median(starts.telar),
    write: await writeToScreen(subject, page),
    frame: (await framesWhileScrolling(page, '[role=option]', 108)).slow,
    idle: await idleShare(app),
  };
  await app.close();
  return figures;
}

async function writeToScreen({ call }: Subject, page: Page) {
  const [{ id }] = (await call('work.list')).items;
  const times = [];
  for (let round = 0; round < 15; round++) {
    const { version } = await call('node.get', { id });
    const title = `Renamed ${round}.`;
    const seen = page.waitForFunction(
      (text) => document.body.textContent.includes(text) && Date.now(),
      title,
    );
    await sleep(300);
    const began = Date.now();
    await call('node.update', { id, version, title });
    times.push((await (await seen).jsonValue()) - began);
  }
  return median(times);
}

/** Of 600 frames, each `step` pixels further: the 95th percentile, and how many came in a second. */
export async function framesWhileScrolling(page: Page, inside: string, step: number) {
  const moments = await page.evaluate(
    async ([selector, pixels]) => {
      let list = document.querySelector(selector);
      while (!/auto|scroll/.test(getComputedStyle(list).overflowY)) list = list.parentElement;
      const drawn = [];
      while (drawn.length <= 600) {
        drawn.push(await new Promise(requestAnimationFrame));
        list.scrollTop += pixels;
      }
      return drawn;
    },
    [inside, step] as const,
  );
  const frames = moments.slice(1).map((moment, index) => moment - moments[index]);
  return { slow: frames.sort((a, b) => a - b)[570], perSecond: 600_000 / (moments[600] - moments[0]) };
}

/** Of one core, by all the app's processes over a minute. */
async function idleShare(app: ElectronApplication) {
  const seconds = 60;
  const used = () =>
    app.evaluate((electron) =>
      electron.app.getAppMetrics().reduce((sum, { cpu }) => sum + cpu.cumulativeCPUUsage, 0),
    );
  await sleep(15_000);
  const before = await used();
  await sleep(seconds * 1000);
  return ((await used()) - before) / seconds;
}
