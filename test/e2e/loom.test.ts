import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '#test/support/scratch.ts';
import { button, expectAccessible, expectText, goTo, signedInWindow } from '#test/support/window.ts';

const handbook = `# Handbook

This repository holds the shop.

## Releases

- Always run the migrations before a deploy.
- Never deploy on a Friday.
- Tag every release.

## Style

- Use tabs.
- Write commit messages in English.
`;

test('the owner harvests a document, decides its rules in bulk by key, and an agent gets the accepted ones', async () => {
  const { page, agent } = await signedInWindow();
  const [main, dialog] = [page.getByRole('main'), page.getByRole('dialog')];
  const press = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  const closed = () => dialog.waitFor({ state: 'detached' });
  const titles = async (status) =>
    (await agent('node.list', { type: 'rule', status })).items.map(({ title }) => title);
  await goTo(page, 'Loom');
  await expectText(main, 'No rules yet');
  await expectAccessible(page);

  await button(main, 'Find rules in documents').click();
  await page.keyboard.insertText(scratchFolder({ 'AGENTS.md': handbook }));
  await press('Enter');
  await expectText(dialog, /preview[^]*New\s+5/i);
  expect(await titles('proposed')).toEqual([]);
  await expectAccessible(page);
  await press('Enter');
  await button(dialog, 'Review them').click();
  await closed();

  const procedure = await agent('node.create', { type: 'procedure', title: 'Deploy the shop' });
  await agent('node.update', {
    id: 'rule-1',
    version: 1,
    verification: 'The schema version is the latest',
    body: 'Skip them on staging.',
    check: 'make migrated',
  });
  await expectText(main, 'The schema version is the latest');
  await press('j', 'x', 'x');
  await expectText(main, '2 ticked');
  await expectAccessible(page);
  await press('a');
  await expectText(dialog, 'For the one that has none');
  await expectText(dialog, /Skip them on staging[^]*make migrated[^]*Applies to\s+All work in/);
  await page.keyboard.insertText('Read the deploy log');
  await expectAccessible(page);
  await press('Enter');
  await closed();
  expect(await titles('active')).toEqual([
    'Always run the migrations before a deploy.',
    'Never deploy on a Friday.',
  ]);

  await expectText(page.getByRole('article'), 'Tag every release');
  await press('e');
  await dialog.getByLabel('Statement').fill('Tag every release with its version.');
  await dialog.getByLabel('Verification').fill('git describe names it');
  await press('ControlOrMeta+Enter');
  await closed();
  await expectText(page.getByRole('listbox'), 'git describe names it');
  await press('l');
  await page.keyboard.type('deploy');
  await dialog.getByRole('menuitem', { name: 'Deploy the shop' }).waitFor();
  await expectAccessible(page);
  await dialog.getByRole('menuitem', { name: 'Deploy the shop' }).click();
  await closed();
  await press('a');
  await expectText(dialog, 'Accept this rule');
  await press('Enter');
  await closed();

  await expect.poll(() => page.getByRole('option', { name: 'AGENTS.md' }).count()).toBe(2);
  await press('ControlOrMeta+a', 'r');
  await expectText(dialog, 'Reject 2 rules');
  await press('Enter');
  await expectText(main, 'No proposed rule is waiting');
  expect(await titles('retired')).toEqual(['Use tabs.', 'Write commit messages in English.']);

  const { context } = await agent('work.start', {
    title: 'Ship',
    links: [{ relation: 'follows', to: procedure.id }],
  });
  expect(context.text).toMatch(/Tag every release with its version[^]*git describe names it/);
  expect(context.text).toContain('Never deploy on a Friday.');
  expect(context.text).not.toContain('tabs');

  await press('h');
  await page.getByRole('radio', { name: 'Rules', exact: true }).click();
  await page.getByLabel('Topic').selectOption('Releases (3)');
  await expect.poll(() => page.getByRole('listbox').getByRole('option').count()).toBe(3);
  await expectAccessible(page);

  const trackers = scratchFolder({
    'backlog/tasks/task-1 - Refunds.md': '---\nid: task-1\ntitle: Refunds\nstatus: To Do\n---\n',
    'issues.json': JSON.stringify([{ number: 7, title: 'Invoices', state: 'OPEN' }]),
  });
  for (const [source, path] of [
    ['Backlog.md', trackers],
    ['GitHub', join(trackers, 'issues.json')],
  ]) {
    await press('ControlOrMeta+k');
    await page.getByRole('menuitem', { name: 'Import backlog' }).click();
    await dialog.getByRole('radio', { name: source }).click();
    await dialog.getByLabel('Source').fill(path);
    for (const step of ['Preview', 'Import', 'Done']) await button(dialog, step).click();
    await closed();
  }
  await page.getByRole('radio', { name: 'Work' }).click();
  await expectText(page.getByRole('listbox'), /Invoices[^]*Refunds/);
});

test('the owner writes, links, explores and restores cards, and exports a report on them', async () => {
  const { app, page, agent, machine } = await signedInWindow();
  const [main, dialog, detail] = [
    page.getByRole('main'),
    page.getByRole('dialog'),
    page.getByRole('article'),
  ];
  const closed = () => dialog.waitFor({ state: 'detached' });
  const server = await agent('node.create', {
    type: 'resource',
    title: 'Shop server',
    environment: 'production',
  });
  const steps = ['Build', 'Copy it:\nrsync -a dist/ shop:'];
  const { id } = await agent('node.create', {
    type: 'procedure',
    title: 'Deploy the shop',
    body: `Runs on ${server.id}.`,
    steps,
    links: [{ relation: 'uses', to: server.id }],
  });
  await agent('work.start', { title: 'Ship the refunds', links: [{ relation: 'follows', to: id }] });

  await page.keyboard.press('ControlOrMeta+k');
  await page.keyboard.type('deploy');
  await page.getByRole('menuitem', { name: 'Deploy the shop' }).click();
  await expectText(detail, 'Followed by');
  await expectAccessible(page);

  await page.keyboard.press('e');
  await dialog.getByLabel('Steps').fill(`${await dialog.getByLabel('Steps').inputValue()}\nRestart`);
  await agent('node.update', { id, version: 1, steps: [...steps, 'Smoke test'], when: 'After a merge' });
  await expectText(dialog.getByRole('alert'), 'Smoke test');
  await expectAccessible(page);
  await button(dialog, 'Keep both').click();
  await dialog.getByLabel('record a correction').check();
  await dialog.getByLabel('What was wrong').fill('It had no restart');
  await dialog.getByLabel('How it was seen').fill('The old build kept running');
  await button(dialog, 'Save').click();
  await closed();
  expect(await agent('node.get', { id })).toMatchObject({
    steps: [...steps, 'Restart', 'Smoke test'],
    when: 'After a merge',
  });

  await page.getByRole('radio', { name: 'History' }).click();
  await expectText(detail, /Version 3[^]*It had no restart/);
  await expect
    .poll(() => detail.getByRole('listitem').first().getByRole('insertion').allInnerTexts())
    .toEqual(['Restart']);
  await expectAccessible(page);
  await button(detail, 'Restore version 1').click();
  await expect.poll(() => agent('node.get', { id })).toMatchObject({ version: 4, steps });

  await page.getByRole('radio', { name: 'Card', exact: true }).click();
  await button(detail, server.id).click();
  await expectText(detail.getByRole('region', { name: 'Mentioned by' }), 'Deploy the shop');

  await page.keyboard.press('n');
  await dialog.getByRole('radio', { name: 'Person' }).click();
  await dialog.getByLabel('Title').fill('=On-call engineer');
  await dialog.getByLabel('Role').fill('Operación');
  await button(dialog, 'Create').click();
  await expectText(detail, 'Operación');
  await page.keyboard.press('l');
  expect(await dialog.getByLabel('Relation').getByRole('option').allInnerTexts()).toEqual([
    'Operates · Procedure',
    'Operates · Resource',
    'Replaces · Person',
    'Replaced by · Person',
  ]);
  await dialog.getByLabel('Relation').selectOption('Operates · Resource');
  await dialog.getByRole('menuitem', { name: 'Shop server' }).click();
  await closed();

  await page.keyboard.press('v');
  await detail.getByRole('button', { name: 'Shop server' }).click();
  await page.getByRole('radio', { name: '2 links' }).click();
  await detail.getByRole('button', { name: 'Ship the refunds' }).waitFor();
  await expectAccessible(page);

  await page.keyboard.press('n');
  await dialog.getByRole('radio', { name: 'Resource' }).click();
  await dialog.getByLabel('Title').fill('Shop server');
  await expectAccessible(page);
  await button(dialog, 'Create').click();
  await expectText(page.getByRole('dialog', { name: 'looks like these' }), server.id);
  await button(dialog, 'Close').click();

  await goTo(page, 'Journal');
  await page.getByRole('radio', { name: 'Reports' }).click();
  await page.getByLabel('Report', { exact: true }).selectOption('Who operates it?');
  await button(main, 'Choose a card').click();
  await dialog.getByRole('menuitem', { name: server.id }).click();
  await expectText(main, 'Operación');
  await expectAccessible(page);
  const file = join(machine.root, 'report.csv');
  await app.evaluate(
    ({ session }, path) =>
      void session.defaultSession.once('will-download', (_, item) => item.setSavePath(path)),
    file,
  );
  await button(main, 'Export CSV').click();
  await expect
    .poll(() => existsSync(file) && readFileSync(file, 'utf8'))
    .toBe(`\uFEFF"id","title","role","contact"\r\n"person-2","'=On-call engineer","Operación",\r\n`);

  await button(main, 'New report').click();
  await dialog.getByLabel('Name').fill('Live servers');
  await dialog.getByLabel('Only this environment').selectOption('Production');
  await expectAccessible(page);
  await button(dialog, 'Save').click();
  await expectText(main.getByRole('listbox'), 'Shop server');
  expect((await agent('report.run', { name: 'live servers' })).items).toMatchObject([{ id: server.id }]);
});
