import type { Page } from 'playwright-core';
import { expect } from 'vitest';
import type { TestMachine } from '#test/support/command.ts';
import { button, expectText } from '#test/support/window.ts';

/** An agent claims, logs and asks by the command; the owner, signed in on Today, sees it and approves. */
export async function doMainJob(page: Page, telar: TestMachine['json']) {
  await page.getByRole('region', { name: 'Agents at work' }).waitFor();
  const { work } = await telar(['work', 'start', 'Add the refund endpoint']);
  await telar(['work', 'log', work.id, 'It passes its tests']);
  await expectText(page.getByRole('region', { name: 'Agents at work' }), 'It passes its tests');

  const server = await telar(['node', 'create', 'resource', 'Shop API', '--environment', 'production']);
  const actions = [{ command: 'deploy refunds', why: 'Ships it' }];
  const request = { work: work.id, destination: server.id, summary: 'Ship refunds', actions };
  const batch = await telar(['call', 'approval.request', JSON.stringify(request)]);
  await page.getByRole('button', { name: 'Ship refunds' }).click();
  await button(page, 'Approve').click();
  expect((await telar(['approval', 'wait', batch.id])).status).toBe('approved');
  expect((await telar(['work', 'close', work.id, 'Refunds work', 'npm test'])).work.status).toBe('closed');
}
