import { once } from 'node:events';
import { chromium } from 'playwright-core';
import { expect, onTestFinished, test } from 'vitest';
import { machineWithLoom } from '#test/support/command.ts';
import { expectAccessible, expectText, signIn, button } from '#test/support/window.ts';
import { doMainJob } from './main-job.ts';

test('in Chromium, against a headless core: the main job, then a restart that loses nothing typed', async () => {
  const machine = await machineWithLoom();
  const core = await machine.serve();
  const { url } = await machine.json(['open'], { env: { DISPLAY: '', WAYLAND_DISPLAY: '' } });
  const browser = await chromium.launch({ executablePath: '/usr/bin/chromium' });
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ locale: 'en-US' });
  const errors: string[] = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => message.text().includes('Content Security') && errors.push(message.text()));

  await page.goto(url);
  await expectText(page.getByRole('main'), 'Welcome to Telar');
  expect(await page.getByRole('main').innerText()).not.toContain('Owner');
  await expectAccessible(page);
  await signIn(page);
  await doMainJob(page, machine.json);

  await button(page, 'New work').click();
  await page.getByLabel('Title').fill('Half a thought');
  core.kill('SIGKILL');
  await once(core, 'exit');
  await page.getByText('The core has stopped').waitFor();
  await expectAccessible(page);
  await machine.serve();
  await signIn(page);
  await button(page, 'Create').click();
  await expectText(page.getByRole('article'), 'Half a thought');
  expect(errors).toEqual([]);
});

test('the core serves the files of the page, and no other', async () => {
  const machine = await machineWithLoom();
  await machine.serve();
  const get = (path) => fetch(machine.endpoint()?.url + path);
  expect((await get('/')).headers.get('Content-Security-Policy')).toContain("default-src 'none'");
  for (const path of ['/assets/..%2f..%2fcli/telar.cjs', '/assets/', '/cli/telar.cjs', '/assets/%00'])
    expect((await get(path)).status, path).toBe(404);
});
