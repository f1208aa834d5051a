import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '#test/support/scratch.ts';
import { button, expectAccessible, expectText, goTo, signedInWindow } from '#test/support/window.ts';

test('the owner accepts a changed contract by its diff, then sends work back and accepts it', async () => {
  const { machine, page, agent } = await signedInWindow();
  const pane = page.getByRole('article');
  const contract = { profiles: { backend: { authority: ['Change the API'], paths: ['api/**'] } } };
  const path = scratchFolder({ 'telar.json': JSON.stringify(contract, undefined, 2) });
  const save = (next) => writeFileSync(join(path, 'telar.json'), JSON.stringify(next, undefined, 2));
  await agent('project.add', { path, name: 'Shop' });
  const policy = { requireIndependentAcceptance: true };
  save({ ...contract, policy: { requireIndependentAcceptance: false } });
  await agent('node.create', { type: 'work', title: 'Refund an order', project: 'project-1' });

  await goTo(page, 'Approvals');
  await page.getByRole('option', { name: 'telar.json has changed' }).click();
  await expectText(pane, '"requireIndependentAcceptance": false');
  save({ ...contract, policy });
  await machine.json(['work', 'claim', 'work-1', '--profile', 'backend'], { cwd: path });
  await expectText(pane, 'changed again');
  expect(await button(page, 'Put it in force').isDisabled()).toBe(true);
  await button(page, 'Show it').click();
  await expectAccessible(page);
  await button(page, 'Put it in force').click();
  await expectText(pane, 'In force');

  const close = () =>
    agent('work.close', { id: 'work-1', result: 'Refunds work', verification: '`npm test`' });
  await close();
  await page.getByRole('option', { name: 'Refund an order' }).click();
  await page.getByLabel('What you checked').fill('A second refund is paid twice');
  await expectAccessible(page);
  await button(page, 'Send back').click();
  await expectText(pane, 'Ready');
  const { context } = await machine.json(['work', 'claim', 'work-1', '--profile', 'backend'], { cwd: path });
  expect(context.text).toContain('A second refund is paid twice');
  await close();
  await page.getByLabel('What you checked').fill('Paid once');
  await button(page, 'Accept the work').click();
  await expectText(page.getByRole('main'), 'Nothing waits for you');
  expect((await agent('node.get', { id: 'work-1' })).status).toBe('closed');
});
