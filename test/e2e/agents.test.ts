import { expect, test } from 'vitest';
import { done } from '#test/support/loom.ts';
import { agentOf, button, expectAccessible, expectText, goTo, signedInWindow } from '#test/support/window.ts';

test('the owner evaluates, promotes, budgets and pauses agents, and sees their trees', async () => {
  const { machine, page, agent } = await signedInWindow();
  const main = page.getByRole('main');
  const refusals = async () =>
    (await agent('guard.check', { command: 'touch a' })).reasons.map(({ code }) => code);
  await goTo(page, 'Agents');
  await expectText(main, 'No agent has called yet');
  await expectAccessible(page);

  await agent('node.create', { type: 'resource', title: 'Shop server', environment: 'production' });
  const procedure = await agent('node.create', { type: 'procedure', title: 'Split a module' });
  const { work } = await agent('work.start', { title: 'Round the VAT per line' });
  await agent('work.close', { id: work.id, ...done });
  await agent('work.start', {
    title: 'Split the invoice module',
    links: [
      { relation: 'uses', to: 'resource-1' },
      { relation: 'follows', to: procedure.id },
    ],
  });
  const { token } = await agent('session.delegate', {
    name: 'tests',
    paths: ['test/**'],
    budget: { actions: 20 },
    ttlSeconds: 3600,
  });
  await machine.post(
    'session.delegate',
    { name: 'fixtures', paths: ['test/fixtures/**'] },
    { Authorization: `Bearer ${token}` },
  );
  await agentOf(machine, 'b')('usage.report', { tokens: 182_000, usd: 3.4 });

  await page.getByRole('option', { name: 'other/default' }).click();
  await page.getByRole('radio', { name: 'Trusted' }).click();
  await expectText(page.getByRole('alert'), 'promotion needs a fresh scorecard');
  await expectAccessible(page);
  await button(page, 'Good').click();
  await page.getByRole('radio', { name: 'Trusted' }).click();
  await page.getByLabel('Add a resource…').selectOption({ label: 'Shop server' });
  await button(page, 'Revoke').waitFor();
  expect((await agent('agent.list', {})).items).toMatchObject([{ level: 2, scorecard: { fresh: true } }]);
  await expectAccessible(page);

  await button(page, 'Pause all').click();
  await expect.poll(refusals).toEqual(['paused']);
  await page.getByRole('radio', { name: 'Jobs go on' }).click();
  await expect.poll(async () => (await agent('agent.list', {})).jobs).toBe('run');
  expect(await refusals()).toEqual(['paused']);
  await button(page, 'Resume all').click();
  await expect.poll(refusals).toEqual([]);

  await page.getByRole('radio', { name: 'Sessions' }).click();
  await page.getByRole('option', { name: 'fixtures' }).click();
  await expectText(page.getByRole('article'), /test\/\*\*\s+and only within test\/fixtures/);
  await expectText(page.getByRole('article'), /Responsible\s+(?!person-)\w[^]*Started\s+\w/);
  await expectAccessible(page);

  await page.getByRole('radio', { name: 'Budgets' }).click();
  await button(page, 'Set a budget').click();
  await page.getByRole('textbox', { name: 'Actions' }).fill('1');
  await page.getByRole('textbox', { name: 'Dollars' }).fill('4');
  await expectAccessible(page);
  await button(page, 'Save').click();
  await expectText(main, '$3.40 / $4.00');
  expect(await refusals()).toEqual(['budget_spent']);
  await expectAccessible(page);
});
