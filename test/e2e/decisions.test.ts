import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { git, scratchRepository } from '#test/support/scratch.ts';
import {
  button,
  expectAccessible,
  expectEach,
  expectText,
  goTo,
  signedInWindow,
} from '#test/support/window.ts';

test('a decision shows all that it rests on, and the record all that was done', async () => {
  const { machine, page, agent } = await signedInWindow();
  const [main, detail] = [page.getByRole('main'), page.getByRole('article')];
  const repository = scratchRepository({ 'app.js': '' });
  const inRepository = (...args: string[]) => machine.json(args, { cwd: repository });
  await agent('project.add', { path: repository, name: 'Shop' });
  const { work } = await inRepository('work', 'start', 'Ship refunds');
  const server = await agent('node.create', {
    type: 'resource',
    title: 'Shop server',
    environment: 'production',
    hosts: ['shop.example'],
  });
  const rule = await agent('node.create', { type: 'rule', title: 'Tag releases', verification: 'Look' });

  await expectEach(page, {
    async 'a batch shows its commit, and a standing approval says that it is bound to none'() {
      writeFileSync(join(repository, 'app.js'), 'changed');
      const actions = [{ command: 'ssh shop.example deploy', why: 'Ships it' }];
      await inRepository(
        'call',
        'approval.request',
        JSON.stringify({ work: work.id, destination: server.id, summary: 'Release', actions }),
      );
      await goTo(page, 'Approvals');
      await page.getByRole('option', { name: 'Release' }).click();
      await expectText(
        detail,
        new RegExp(`Commit\\s+${git(repository, 'rev-parse', 'HEAD').slice(0, 10)}\\s+.*uncommitted`, 'i'),
      );
      await detail.getByRole('combobox').selectOption('always');
      const warning = detail.getByText('not bound to this commit');
      expect(await warning.evaluate((line) => line.scrollWidth - line.clientWidth)).toBe(0);
      await expectAccessible(page);
      await detail.getByRole('button', { name: /^Approve/ }).click();
      await page.getByRole('radio', { name: 'Standing' }).click();
      await expectText(main, /ssh shop.example deploy[^]*Commit\s+Any/);
      await expectText(detail, /Expiry\s+When you revoke it/);
    },

    async 'a proposal says that it hides a rule'() {
      await agent('node.update', { id: rule.id, version: 1, confidential: true });
      await goTo(page, 'Approvals');
      await page.getByRole('radio', { name: 'Waiting' }).click();
      await page.getByRole('option', { name: 'Tag releases' }).click();
      await expectText(detail, /becomes confidential/i);
    },

    async "a card's history shows that it was retired, brought back and hidden"() {
      await goTo(page, 'Loom');
      await page.getByRole('option', { name: 'Tag releases' }).click();
      for (const action of ['Retire', 'Bring back']) {
        await button(detail, 'More actions').click();
        await page.getByRole('menuitem', { name: action }).click();
      }
      await expect.poll(() => detail.innerText()).not.toContain('Retired');
      await button(detail, 'Edit').click();
      await page.getByRole('checkbox', { name: 'Confidential' }).check();
      await button(page, 'Save').click();
      await page.getByRole('radio', { name: 'History' }).click();
      await expectText(detail, /Made confidential[^]*Made active[^]*Retired/);
    },

    async 'a refusal shows what was tried, and every reason'() {
      const { reasons } = await agent('guard.check', { command: 'ssh shop.example reboot' });
      await goTo(page, 'Journal');
      await page.getByRole('option', { name: 'reboot' }).click();
      await expectText(detail, /ssh shop.example reboot[^]*production/);
      expect(await detail.getByRole('region', { name: /why/i }).locator('p').count()).toBe(reasons.length);
      await expectAccessible(page);
    },
  });
});
