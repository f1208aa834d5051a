import { expect, test } from 'vitest';
import { byHand } from '#test/code/workplace.ts';
import { done, pin } from '#test/support/loom.ts';
import { scratchFolder, scratchRepository } from '#test/support/scratch.ts';
import { agentOf, button, expectAccessible, expectText, goTo, signedInWindow } from '#test/support/window.ts';

test('the owner reads the night on Today, follows a count and the costs, and marks it as seen', async () => {
  const { machine, page } = await signedInWindow();
  const cwd = scratchRepository();
  await machine.json(['project', 'add', cwd]);
  async function workOn(title: string, usd?: number) {
    const agent = agentOf(machine, title.toLowerCase(), cwd);
    const { id } = (await agent('work.start', { title })).work;
    await agent('guard.check', { path: `${title}.txt`, callId: id });
    byHand(cwd).write(`${title}.txt`, 'new\n');
    await agent('guard.done', { callId: id });
    const tokens = { input: 9000, cacheRead: 0, cacheWrite: 0, output: 300 };
    await agent('usage.record', { replies: [{ id, model: 'new-model', usd, ...tokens }] });
    return { id, agent };
  }
  const [refunds, invoices] = [await workOn('Refunds', 1.25), await workOn('Invoices')];
  await refunds.agent('work.close', { id: refunds.id, ...done, learned: 'Round each line, not the total' });
  await invoices.agent('work.release', { id: invoices.id, reason: 'Out of ideas' });
  await invoices.agent('guard.check', { path: 'late.txt' });

  const part = (name: string) => page.getByRole('region', { name, exact: true });
  await expectText(part('Finished'), /Refunds\s*\$1\.25/);
  await expectText(part('Abandoned'), /Invoices[^]*cost unknown[^]*Out of ideas/);
  await expectText(part('Refused'), /late\.txt/);
  await expectAccessible(page);
  const { stdout } = await machine.run(['digest', '--pin-stdin'], { stdin: `${pin}\n` });
  expect(stdout).toMatch(/Finished \(1\)\n +work-1 +\$1\.25 +Refunds: Done/);

  await button(page, 'Abandoned: 1').click();
  await page.keyboard.press('Enter');
  await expectText(page.getByRole('article'), /Invoices\.txt/);
  await goTo(page, 'Today');
  await button(page, 'By work, plan and host').scrollIntoViewIfNeeded();
  await button(page, 'By work, plan and host').click();
  await page.getByRole('radio', { name: 'Work' }).click();
  await expectText(page.getByRole('table'), /Refunds\s*\$1\.25[^]*cost unknown[^]*In all\s*over \$1\.25/);
  await expectAccessible(page);
  await button(page, 'Set a price…').click();
  await page.getByRole('textbox', { name: 'Input' }).fill('5');
  await page.getByRole('textbox', { name: 'Output' }).fill('30');
  await button(page, 'Set the price').click();
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  const price = { model: 'new-model', input: 5, output: 30, cacheRead: 5, cacheWrite: 5 };
  expect((await refunds.agent('price.list', {})).items).toContainEqual(price);

  await goTo(page, 'Loom');
  await page.getByRole('radio', { name: 'Decisions' }).click();
  await expectText(part('Decisions'), /Lesson[^]*Refunds[^]*Round each line/);
  await expectAccessible(page);

  await goTo(page, 'Today');
  await button(part('Learned'), 'Make a rule').click();
  await expectText(part('Learned'), /rule-1/);
  await button(page, 'Mark as seen').click();
  await part('Finished').waitFor({ state: 'detached' });
  await expectText(part('Not landed'), /Refunds/);

  const old = { status: 'open', created_at: '2020-01-01T00:00:00Z', updated_at: '2020-01-01T00:00:00Z' };
  const issues = ['Fax support', 'Pager alerts'].map((title, at) =>
    JSON.stringify({ id: `b-${at}`, title, ...old }),
  );
  await page.keyboard.press('ControlOrMeta+k');
  await page.getByRole('menuitem', { name: 'Import backlog' }).click();
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel('Source').fill(scratchFolder({ 'issues.jsonl': issues.join('\n') }));
  for (const step of ['Preview', 'Import', 'Sort imported work']) await button(dialog, step).click();
  await page.getByRole('radio', { name: 'Old 2' }).click();
  await page.getByLabel('All 2 shown').check();
  await expectAccessible(page);
  await button(page, 'Hold').click();
  await page.getByRole('radio', { name: 'Waits for a person 2' }).waitFor();
});
