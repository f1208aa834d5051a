import { expect, test } from 'vitest';
import { scratchFolder } from '#test/support/scratch.ts';
import { button, expectAccessible, expectText, goTo, signedInWindow } from '#test/support/window.ts';

test('the owner moves a card, sees a proposed move, finds an answer, changes one limit, and disconnects a host', async () => {
  const { machine, page, agent } = await signedInWindow();
  const [main, dialog] = [page.getByRole('main'), page.getByRole('dialog')];
  for (const name of ['Shop', 'Blog']) await agent('project.add', { path: scratchFolder(), name });
  const rule = { type: 'rule', title: 'Tag releases', verification: 'Look', project: 'project-1' } as const;
  const { id } = await agent('node.create', rule);
  const { work } = await agent('work.start', { title: 'Add refunds' });
  const question = await agent('question.ask', { work: work.id, question: 'Shipping?', ground: 'direction' });
  await machine.asOwner(['question', 'answer', question.id, 'Only when the courier lost it']);
  await machine.asOwner(['budget', 'set', '--period', 'day', '--actions', '5']);

  await agent('node.update', { id, version: 1, project: 'project-2' });
  await goTo(page, 'Approvals');
  await page.getByRole('option', { name: 'Tag releases' }).click();
  await expectText(page.getByRole('article'), /to another project[^]*Shop\s+Blog/);

  await goTo(page, 'Loom');
  await page.getByRole('option', { name: 'Tag releases' }).click();
  await button(main, 'Edit').click();
  await dialog.getByRole('combobox', { name: 'Project' }).selectOption({ label: 'All projects' });
  await button(dialog, 'Save').click();
  await dialog.waitFor({ state: 'detached' });
  expect(await agent('node.get', { id })).not.toHaveProperty('project');

  await goTo(page, 'Queue');
  await main.getByRole('searchbox').fill('courier');
  await expectText(main, /Add refunds\s+Only when the courier lost it/);
  await expectAccessible(page);

  await goTo(page, 'Agents');
  await page.getByRole('radio', { name: 'Budgets' }).click();
  await button(page, 'Set a budget').click();
  await expect.poll(() => page.getByRole('textbox', { name: 'Actions' }).inputValue()).toBe('5');
  await page.getByRole('textbox', { name: 'Dollars' }).fill('4');
  await button(page, 'Save').click();
  await dialog.waitFor({ state: 'detached' });
  expect((await agent('budget.list', {})).items[0]?.limit).toEqual({ actions: 5, usd: 4 });

  await page.keyboard.press('ControlOrMeta+k');
  await page.keyboard.insertText('Connect an agent');
  await page.getByRole('menuitem', { name: 'Connect an agent' }).click();
  await button(dialog, 'Connect').click();
  await button(dialog, 'Done').waitFor();
  await button(dialog, 'Disconnect').click();
  await button(dialog, 'Disconnect').waitFor({ state: 'detached' });
});
