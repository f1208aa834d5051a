import { expect, test } from 'vitest';
import { button, expectAccessible, expectText, goTo, signedInWindow } from '#test/support/window.ts';

test('the owner runs the queue by key and drag, and an edit that meets another loses neither', async () => {
  const { page, agent } = await signedInWindow();
  const { id } = await agent('node.create', { type: 'work', title: 'Refunds', body: 'First brief' });
  const other = await agent('node.create', { type: 'work', title: 'Invoices', priority: 3 });
  const detail = page.getByRole('article');
  const dialog = page.getByRole('dialog');

  await page.keyboard.press('ControlOrMeta+k');
  await page.keyboard.type('refu');
  await page.getByRole('menuitem', { name: 'Refunds' }).click();
  await expectText(detail, 'First brief');
  await page.keyboard.press('0');
  await expectText(detail, 'P0');
  await page.getByRole('option', { name: 'Invoices' }).dragTo(page.getByRole('option', { name: 'Refunds' }));
  await expect.poll(() => agent('node.get', { id: other.id })).toMatchObject({ priority: 0 });

  await page.keyboard.press('e');
  await dialog.getByLabel('Brief').fill('Mine');
  await agent('node.update', { id, version: 2, body: 'Theirs', labels: ['api'] });
  await button(dialog, 'Keep both').click();
  await button(dialog, 'Save').click();
  await dialog.waitFor({ state: 'detached' });
  expect(await agent('node.get', { id })).toMatchObject({ body: 'Mine\n\nTheirs', labels: ['api'] });

  await agent('work.claim', { id });
  await expectText(detail, 'Holder');
  await page.getByRole('tab', { name: 'Activity' }).click();
  await detail.getByLabel('Note').fill('Mind the rounding');
  await button(detail, 'Add note').click();
  await page.getByRole('tab', { name: 'What the agent sees' }).click();
  await expectText(detail.locator('pre'), 'Mind the rounding');
  for (const [action, answers, status] of [
    ['Take back', 0, 'Ready'],
    ['Put on hold', 2, 'Blocked'],
    ['Lift the hold', 0, 'Ready'],
    ['Close work', 2, 'Closed'],
    ['Reopen', 1, 'Ready'],
    ['Cancel work', 1, 'Cancelled'],
  ] as const) {
    await button(page, 'More actions').click();
    await page.getByRole('menuitem', { name: action }).click();
    const form = page.getByRole('dialog', { name: action });
    for (let field = 0; field < answers; field++) await form.getByRole('textbox').nth(field).fill('Because');
    await button(form, action).click();
    await expectText(detail, new RegExp(`^${status}`));
  }
});

test('a link asks before it opens, and an arriving batch takes neither the selection nor a key', async () => {
  const { app, page, agent } = await signedInWindow();
  const body =
    '<img src=x onerror="document.title=1"> ![pixel](https://example.invalid/p.png) [run](javascript:alert(1)) [docs](https://example.invalid/real)';
  const { work } = await agent('work.start', { title: '<b>Bold</b>', body });
  const detail = page.getByRole('article');

  await page.getByRole('button', { name: '<b>Bold</b>' }).click();
  await expectText(detail, '<img src=x onerror=');
  expect(await detail.locator('img, a, b').count()).toBe(0);
  expect(await button(detail, 'run').count()).toBe(0);
  await button(detail, 'docs').click();
  await expectText(page.getByRole('dialog'), 'https://example.invalid/real');
  await button(page, 'Cancel').click();
  expect(await page.evaluate('[typeof require, typeof process, window.open("about:blank")]')).toEqual([
    'undefined',
    'undefined',
    null,
  ]);
  expect(app.windows()).toHaveLength(1);

  const server = await agent('node.create', { type: 'resource', title: 'Server' });
  const request = (summary: string, command: string) =>
    agent('approval.request', {
      work: work.id,
      destination: server.id,
      summary,
      actions: [{ command, why: 'Needed' }],
    });
  await request('First', 'echo safe\u202E\u200Bhidden');
  await goTo(page, 'Approvals');
  await page.getByRole('option', { name: 'First' }).click();
  await expectText(detail, 'echo safeU+202EU+200Bhidden');
  await request('Second', 'echo other');
  await page.getByRole('option', { name: 'Second' }).waitFor();
  await expect.poll(() => page.title()).toBe('(2) Telar');
  for (const key of ['Enter', 'Space', 'a', 'y', 'ControlOrMeta+Enter']) await page.keyboard.press(key);
  await expectText(detail, 'First');
  expect((await agent('approval.list', { waiting: true })).items).toHaveLength(2);

  await detail.getByLabel('Comment').fill('Spell it plainly');
  await button(detail, 'Ask for changes').click();
  await expectText(detail, /Changes requested[^]*First/);
  await page.getByRole('option', { name: 'Second' }).click();
  await button(detail, 'Reject').click();
  await page.getByRole('radio', { name: 'History' }).click();
  await expectText(page.getByRole('listbox'), /Second\s+Rejected[^]*First\s+Changes requested/);
});

test('a long queue is paged as it scrolls, and only what is in view is drawn', async () => {
  const { page, agent } = await signedInWindow();
  const children = Array.from({ length: 250 }, (_, index) => ({ title: `Step ${index + 1}` }));
  await agent('work.plan', { title: 'Plan', children });
  await goTo(page, 'Queue');
  const list = page.getByRole('listbox');
  const afterScrolling = () =>
    list.evaluate((element) => element.scrollTo(0, element.scrollHeight)).then(() => list.innerText());
  await expect.poll(afterScrolling).toContain('Step 250');
  expect(await list.getByRole('option').count()).toBeLessThan(60);
});

test('the empty state, the board and the dialogs have no serious accessibility fault, in either theme', async () => {
  const { page, agent } = await signedInWindow();
  await goTo(page, 'Queue');
  await expectText(page.getByRole('main'), 'The queue is empty');
  await expectAccessible(page);

  await agent('work.start', { title: 'Refunds' });
  await page.getByRole('radio', { name: 'Board' }).click();
  await page.getByRole('listbox', { name: 'In progress' }).waitFor();
  await expectAccessible(page);
  for (const key of ['?', 'c', 'ControlOrMeta+k']) {
    await page.keyboard.press(key);
    await page.getByRole('dialog').waitFor();
    await expectAccessible(page);
    await page.keyboard.press('Escape');
    await page.getByRole('dialog').waitFor({ state: 'detached' });
  }
});
