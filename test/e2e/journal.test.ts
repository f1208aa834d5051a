import { expect, test } from 'vitest';
import { alterStored } from '#test/support/stored.ts';
import { button, expectAccessible, expectText, goTo, signedInWindow } from '#test/support/window.ts';

test('the owner filters the journal, sees what an agent had read, and finds a tampered entry', async () => {
  const { machine, page, agent } = await signedInWindow();
  const [main, detail] = [page.getByRole('main'), page.getByRole('article')];
  const rows = page.getByRole('listbox').getByRole('option');
  const operations = () => rows.locator('code').allInnerTexts();
  await agent('node.create', { type: 'procedure', title: 'Deploy', body: 'Run the migrations first.' });
  const { work } = await agent('work.start', {
    title: 'Ship',
    links: [{ relation: 'follows', to: 'procedure-1' }],
  });
  await agent('work.log', { id: work.id, text: 'Deployed' });
  await agent('node.update', { id: 'procedure-1', version: 1, body: 'Run the migrations last.' });
  await machine.post('gc.merge', { keep: work.id, retire: 'procedure-1' });

  await goTo(page, 'Journal');
  await page.getByRole('radio', { name: 'Refusals' }).click();
  await expect.poll(operations).toEqual(['gc.merge']);
  await page.getByRole('radio', { name: 'All' }).click();
  await page.getByRole('combobox', { name: 'Actor' }).selectOption('You');
  await expect.poll(operations).not.toContain('gc.merge');
  await page.getByRole('combobox', { name: 'Actor' }).selectOption('Agents');
  await page.getByRole('searchbox', { name: 'Work' }).fill(work.id);
  await page.getByRole('searchbox', { name: 'Operation' }).fill('work.log');
  await expect.poll(operations).toEqual(['work.log']);
  await page.getByLabel('Last day').fill('2020-01-01');
  await button(page, 'Clear the filters').click();

  await rows.filter({ hasText: 'work.log' }).click();
  await expectText(detail, /Deploy[^]*procedure-1, version 1/);
  await button(page, 'Check the chain').click();
  await expectText(main, /Sound: \d+ entries/);
  await expectAccessible(page);
  await detail.getByRole('button', { name: 'Deploy' }).click();
  await expectText(page.getByRole('dialog'), 'Run the migrations first.');
  await page.keyboard.press('Escape');

  alterStored(machine, `update journal set operation = 'work.close' where seq = 3`);
  await button(page, 'Check the chain').click();
  await button(page, 'Entry 3 was changed or removed').click();
  await expectText(detail, /Entry 3\s+work\.close/);
  await expectAccessible(page);
});
