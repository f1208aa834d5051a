import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { machineWithLoom } from '#test/support/command.ts';
import {
  agentOf,
  button,
  electronArguments,
  expectText,
  openWindow,
  signedInWindow,
  signIn,
} from '#test/support/window.ts';
import { startWriters } from '#test/support/writers.ts';

test('the window takes over from a headless core under load, stays in the tray, and quits on `telar stop`', async () => {
  const machine = await machineWithLoom();
  const headlessExit = once(await machine.serve(), 'exit');
  const agent = agentOf(machine);
  const { work } = await agent('work.start', { title: 'Begun without a window' });
  const writers = await startWriters(machine, 4);
  await writers.advance(20);

  const { app, page } = await openWindow(machine);
  await headlessExit;
  await writers.advance(20);
  await writers.expectNothingLost();
  await signIn(page);
  await agent('work.log', { id: work.id, text: 'The claim still holds' });
  await expectText(page.getByRole('main'), 'The claim still holds');

  const isVisible = () => app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0]?.isVisible());
  await app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0]?.close());
  await expect.poll(isVisible).toBe(false);
  expect(await agent('core.status', {})).toMatchObject({ host: 'window' });
  await once(
    spawn(String(process.env.TELAR_ELECTRON), electronArguments, { env: machine.env, stdio: 'ignore' }),
    'exit',
  );
  await expect.poll(isVisible).toBe(true);

  const quit = once(app.process(), 'exit');
  await machine.run(['stop']);
  expect(await quit).toEqual([0, null]);
});

test('a crashed core starts again, and the PIN is asked over what was being typed', async () => {
  const { machine, page, agent } = await signedInWindow();
  await button(page, 'New work').click();
  await page.getByLabel('Title').fill('Half a thought');

  const notice = page.waitForFunction(() => document.body.textContent.includes('The core has stopped'));
  process.kill((await agent('core.status', {})).pid, 'SIGKILL');
  await notice;
  await signIn(page);
  await button(page, 'Create').click();
  await expectText(page.getByRole('article'), 'Half a thought');
  expect((await machine.json(['work', 'ready'])).items).toMatchObject([{ title: 'Half a thought' }]);
});

test('a damaged database is named and left alone, and the window goes on once it is mended', async () => {
  const machine = await machineWithLoom();
  const database = join(machine.home, 'loom.db');
  const rubbish = 'not a database '.repeat(100);
  renameSync(database, `${database}.good`);
  writeFileSync(database, rubbish);

  const { page } = await openWindow(machine, 'es');
  await expectText(page.getByRole('main'), /Telar no pudo arrancar[^]*loom\.db/);
  expect(readFileSync(database, 'utf8')).toBe(rubbish);
  renameSync(`${database}.good`, database);
  await button(page, 'Reintentar').click();
  await expectText(page.getByRole('main'), 'Hola de nuevo, Owner');
});

test('a notification clicked before sign-in leads to its question', async () => {
  const machine = await machineWithLoom();
  const { app, page } = await openWindow(machine);
  await page.getByLabel('PIN').waitFor();
  // There is no desktop to click on, so a notification clicks itself.
  await app.evaluate(({ Notification }) => {
    Notification.prototype.show = function () {
      this.emit('click');
    };
  });
  const agent = agentOf(machine);
  const { work } = await agent('work.start', { title: 'Refunds' });
  const { id } = await agent('question.ask', {
    work: work.id,
    question: 'Shipping too?',
    ground: 'direction',
    options: ['Yes', 'No'],
  });

  await expectText(page.getByRole('main'), 'One thing waits for you');
  await signIn(page);
  await button(page, 'No').click();
  await button(page, 'Send answer').click();
  expect(await agent('question.wait', { id })).toMatchObject({ answer: 'No' });
});
