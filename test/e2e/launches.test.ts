import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ElectronApplication, Locator, Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { isAlive, openLaunchPad } from '#test/hosts/launches/launch-pad.ts';
import { button, expectAccessible, expectText, goTo, openWindow, signIn } from '#test/support/window.ts';

async function windowOnLaunchPad() {
  const pad = await openLaunchPad();
  // They are found before any real one, and note how they were started.
  for (const program of ['xdg-terminal-exec', 'code'])
    writeFileSync(join(pad.stage, program), '#!/bin/sh\nprintf "%s\\n" "$PWD" "$@" > "$0.started"\n', {
      mode: 0o755,
    });
  const { app, page } = await openWindow(pad.machine);
  await signIn(page);
  const started = (program: string) => () =>
    existsSync(join(pad.stage, `${program}.started`)) &&
    readFileSync(join(pad.stage, `${program}.started`), 'utf8')
      .trimEnd()
      .split('\n');
  return { ...pad, app, page, started, main: page.getByRole('main'), dialog: page.getByRole('dialog') };
}

async function choose(page: Page, menu: Locator, entry: string) {
  await menu.click();
  await page.getByRole('menuitem', { name: entry }).click();
}

function quitAnswering(app: ElectronApplication, answer: string) {
  return app.evaluate(
    (electron, label) =>
      new Promise((resolve) => {
        electron.dialog.showMessageBox = async ({ buttons, message }) => {
          resolve(message);
          return { response: buttons.indexOf(label), checkboxChecked: false };
        };
        electron.app.quit();
      }),
    answer,
  );
}

test('the owner starts an agent, follows it, takes it over, retries, and stops it by quitting', async () => {
  const { app, page, main, dialog, machine, owner, script, cue, starts, started } = await windowOnLaunchPad();
  await owner('node.create', { type: 'work', title: 'Count the loaves' });
  script(
    'work-1',
    [
      { chatter: 300 },
      { say: 'I will **count** them.' },
      { shell: 'cat .env' },
      { shell: 'cat a.txt' },
      { write: 'count.js', content: 'export const loaves = 3;\n' },
      { until: 'more' },
      { say: 'Three it is.' },
      { until: 'yet more' },
      { chatter: 60, from: 1000 },
      { until: 'never' },
    ],
    [{ complain: 'Segmentation fault', exit: 1 }],
    [{ say: 'Again.' }, { until: 'never' }],
  );
  await goTo(page, 'Queue');
  await page.getByRole('listbox').getByRole('option').click();
  await button(page, 'Start an agent').click();
  await dialog.getByLabel('Set-up command').fill('touch ready');
  await dialog.getByLabel('Anything to add').fill('Rye too');
  await expectAccessible(page);
  await button(dialog, 'Start').click();

  const transcript = page.getByRole('region', { name: 'Transcript' });
  await transcript.locator('[data-line]', { hasText: 'export const loaves' }).waitFor();
  await expectText(transcript, /I will count them.*Refused\s+cat \.env\s+\.env is private/s);
  await transcript.getByRole('button', { name: 'Bash cat a.txt' }).click();
  await expectText(transcript, 'one\ntwo');
  expect(starts('work-1')[0].prompt).toContain('Rye too');
  await page.getByLabel('Write to the agent').fill('Only whole ones');
  await button(page, 'Send').click();
  cue('more');
  await expectText(transcript, /Only whole ones.*Three it is/s);
  await expectAccessible(page);
  await page.setViewportSize({ width: 390, height: 800 });
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  await page.setViewportSize({ width: 1280, height: 800 });

  await transcript.evaluate((scroller) => scroller.scrollTo(0, 0));
  await expectText(transcript, 'What it was told');
  const height = () => transcript.evaluate(({ scrollHeight }) => scrollHeight);
  const before = await height();
  cue('yet more');
  await expect.poll(height).toBeGreaterThan(before + 1500);
  expect(await transcript.evaluate(({ scrollTop }) => scrollTop)).toBe(0);
  await button(page, 'To the end').click();
  await expectText(transcript, 'Line 1059');

  const { folder, takeOver } = await owner('launch.get', { id: 'launch-1' });
  await choose(page, button(page, 'More for this launch'), 'Open in an editor');
  await expect.poll(started('code')).toEqual([folder, folder]);
  await choose(page, button(page, 'More for this launch'), 'Open in a terminal');
  await button(dialog, 'Stop and open').click();
  await expect.poll(started('xdg-terminal-exec')).toEqual([folder, ...takeOver]);
  expect(isAlive(starts('work-1')[0].pid)).toBe(false);

  for (const outcome of [/Failed.*died.*Segmentation fault/s, /Working.*Again/s]) {
    await button(page, 'Retry with another host').click();
    await button(dialog, 'Start').click();
    await expectText(main, outcome);
  }
  await page.getByLabel('Launch', { exact: true }).selectOption('launch-1');
  await expectText(main, /Line 1059.*You stopped it/s);
  await goTo(page, 'Today');
  await expectText(main, /Count the loaves\s+Working/);

  expect(await quitAnswering(app, 'Cancel')).toBe('An agent that you started has not finished');
  await goTo(page, 'Settings');
  await expectText(main, /touch ready.*Count the loaves.*In use/s);
  await quitAnswering(app, 'Stop Them');
  await expect.poll(machine.endpoint).toBeUndefined();
  expect(isAlive(starts('work-1')[2].pid)).toBe(false);

  const { page: reopened } = await openWindow(machine);
  await signIn(reopened);
  await goTo(reopened, 'Settings');
  await button(reopened, 'Discard the worktree of work-1').click();
  await button(reopened.getByRole('dialog'), 'Discard').click();
  await expectText(reopened.getByRole('main'), 'No worktrees');
  expect(existsSync(folder)).toBe(false);
});

test('a draft is edited, approved as it was shown, run on after Quit, and landed from Review', async () => {
  const { app, page, main, dialog, machine, owner, hand, script, cue, autopilotReaches } =
    await windowOnLaunchPad();
  await owner('work.plan', {
    title: 'Refunds',
    draft: true,
    children: [
      {
        title: 'Endpoint',
        body: 'POST /refunds pays once.',
        criteria: ['A second call pays nothing'],
        paths: ['src/api/**'],
      },
      { title: 'Emails', after: [1] },
      { title: 'Button', after: [2] },
    ],
  });
  const change = (id: string, entry: string) => choose(page, button(page, `Change ${id}`), entry);
  const parts = async () =>
    (await owner('plan.get', { id: 'work-1' })).parts.map(({ title, after }) => [title, ...after].join(' '));
  await main.getByRole('button', { name: 'Read the plan' }).click();
  await expectText(main, /Draft.*Endpoint.*pays once.*Emails.*Button/s);
  await expectAccessible(page);

  await change('work-3', 'Remove');
  await expectText(dialog, 'These will wait for what it waited for: “Button”');
  await button(dialog, 'Remove').click();
  await button(page, 'Add a part').click();
  await dialog.getByLabel('Title').fill('Manual');
  await button(dialog, 'Create').click();
  await change('work-5', 'What it waits for');
  await dialog.getByLabel('Endpoint').check();
  await button(dialog, 'Save').click();
  await expectText(main, /Manual.*Waits for\s+Endpoint/s);
  await change('work-5', 'Move up');
  await expect.poll(parts).toEqual(['Endpoint', 'Manual work-2', 'Button work-2']);

  await button(page, 'Approve…').click();
  await owner('node.update', { id: 'work-2', version: 1, criteria: null });
  await button(dialog, 'Approve').click();
  await expectText(dialog, 'has changed since you saw it');
  await button(dialog, 'Cancel').click();
  await button(page, 'Approve…').click();
  await button(dialog, 'Approve').click();

  for (const id of ['work-2', 'work-4', 'work-5'])
    script(id, [
      { write: id === 'work-2' ? 'src/api/refunds.js' : `${id}.txt` },
      { until: 'night' },
      { shell: `telar work close ${id} Done --verification Look` },
    ]);
  await button(page, 'Run with the autopilot').click();
  await dialog.getByLabel('Limit in dollars').fill('20');
  await expectAccessible(page);
  await button(dialog, 'Run').click();
  await expectText(main, /0 of 3 done.*of \$20\.00.*Endpoint\s+Working/s);
  await expectAccessible(page);

  await quitAnswering(app, 'Leave Them Running');
  await expect
    .poll(() => machine.json(['status'], { env: { TELAR_AUTOSTART: '0' } }).catch(() => ({})))
    .toMatchObject({ host: 'headless', launches: 1 });
  cue('night');
  await autopilotReaches({ id: 'autopilot-1' }, 'finished');

  const { page: morning } = await openWindow(machine);
  await signIn(morning);
  await goTo(morning, 'Review');
  await button(morning, 'Land the plan').click();
  await expectText(morning.getByRole('dialog'), /These parts land.*Endpoint.*Manual.*Button/s);
  await button(morning.getByRole('dialog'), 'Land').click();
  await expect.poll(() => hand.sh('git ls-files')).toMatch(/refunds\.js\nwork-4\.txt\nwork-5\.txt/);
});
