import { expect, test } from 'vitest';
import { scratchFolder } from '#test/support/scratch.ts';
import {
  button,
  expectEach,
  expectAccessible,
  expectText,
  goTo,
  signedInWindow,
} from '#test/support/window.ts';

test('the queue does what its owner means', async () => {
  const { page, agent } = await signedInWindow({ TZ: 'America/Los_Angeles' });
  const [main, detail, dialog] = [
    page.getByRole('main'),
    page.getByRole('article'),
    page.getByRole('dialog'),
  ];
  const row = (name: string) => page.getByRole('option', { name });
  const get = (id: string) => agent('node.get', { id });
  async function choose(action: string) {
    await button(page, 'More actions').click();
    await page.getByRole('menuitem', { name: action }).click();
  }
  for (const name of ['Shop', 'Blog']) await agent('project.add', { path: scratchFolder(), name });
  for (const title of ['First', 'Second', 'Third', 'Fourth'])
    await agent('node.create', { type: 'work', title });
  const epic = await agent('work.plan', {
    title: 'Checkout',
    children: [{ title: 'Basket' }, { title: 'Payment' }],
  });
  await agent('link.add', { from: 'work-4', relation: 'blocked_by', to: epic.work.id });

  await expectEach(page, {
    async 'after closing a row, j goes to the next'() {
      await goTo(page, 'Queue');
      await row('Second').click();
      await expectText(detail, 'Second');
      await page.keyboard.press('x');
      for (const field of [0, 1]) await dialog.getByRole('textbox').nth(field).fill('Done');
      await button(dialog, 'Close work').click();
      await row('Second').waitFor({ state: 'detached' });
      await dialog.waitFor({ state: 'detached' });
      await page.keyboard.press('j');
      await expectText(detail, 'Third');
    },

    async 'of two priorities pressed at once, the last holds'() {
      await goTo(page, 'Queue');
      await row('Third').click();
      await expectText(detail, 'Third');
      await page.evaluate(
        `for (const key of '13') document.body.dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true }))`,
      );
      await expectText(detail, 'P3');
      expect(await page.getByRole('alert').count()).toBe(0);
    },

    async 'a blocker is picked'() {
      await goTo(page, 'Queue');
      await row('Third').click();
      await choose('Add a blocker');
      await page.getByRole('menuitem', { name: 'First' }).click();
      await expectText(detail, 'work-1 must close first');
    },

    async "a day is the owner's day"() {
      await goTo(page, 'Queue');
      await row('First').click();
      await button(detail, 'Edit').click();
      await dialog.getByLabel('Due').fill('2030-12-30');
      await button(dialog, 'Save').click();
      await expect.poll(() => get('work-1')).toMatchObject({ due: '2030-12-30T08:00:00.000Z' });
      await expectText(detail, /Due\s+Dec 30, 2030\n/);
      await agent('node.update', {
        id: 'work-1',
        version: 2,
        due: '2031-01-02T20:00:00-08:00',
        notBefore: '2020-07-01',
      });
      expect(await get('work-1')).toMatchObject({ notBefore: '2020-07-01T07:00:00.000Z' });
      await expectText(detail, 'Jan 2, 2031');
      await button(detail, 'Edit').click();
      expect(await dialog.getByLabel('Due').inputValue()).toBe('2031-01-02');
      await button(dialog, 'Cancel').click();
    },

    async 'cancelling names what it reaches, and reopening offers the parts back'() {
      await goTo(page, 'Queue');
      await row('Checkout').click();
      await choose('Cancel work');
      await expectText(dialog, /cancelled with it[^]*Basket[^]*Payment[^]*on hold[^]*Fourth/);
      await expectAccessible(page);
      await dialog.getByRole('textbox').fill('Not this year');
      await button(dialog, 'Cancel work').click();
      await expectText(detail, /^Cancelled/);
      expect(await detail.locator('[aria-label=Cancelled]').count()).toBe(3);
      await choose('Reopen');
      await expectText(dialog, /wait for it again[^]*Fourth[^]*Basket[^]*Payment/);
      await dialog.getByRole('textbox').fill('This year after all');
      await button(dialog, 'Reopen').click();
      for (const { id } of epic.children) await expect.poll(() => get(id)).toMatchObject({ ready: true });
    },

    async 'new work goes to the project that the queue shows'() {
      await goTo(page, 'Queue');
      await main.getByRole('combobox', { name: 'Project' }).selectOption('Blog');
      await button(main, 'New work').first().click();
      await page.getByLabel('Title').fill('A post');
      await button(dialog, 'Create').click();
      await expectText(detail, 'A post');
      expect(await get(String(await detail.getAttribute('aria-label')))).toMatchObject({
        project: 'project-2',
      });
    },
  });
}, 400_000);
