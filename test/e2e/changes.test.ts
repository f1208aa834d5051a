import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { contentsOf, numbered } from '#test/code/workplace.ts';
import { button, expectAccessible, expectText, goTo } from '#test/support/window.ts';
import { linesIn, press, windowOnRepository } from './workplace.ts';

const prices = `// Prices are in cents.
export function total(items: Item[], rate = 0.21): number {
  const net = items.reduce((sum, { price }) => sum + price, 0);
  return Math.floor(net * (1 + rate));
}

${numbered(40, '// note')}export const currency = 'EUR';
`;
const hostile = '<img src=x onerror=alert(1)>';

test("the owner reads a work's changes, undoes it beside their own edit, and takes that back", async () => {
  const { page, owner, folder, working } = await windowOnRepository({
    'src/prices.ts': prices,
    'old.txt': numbered(9),
  });
  const [detail, dialog] = [page.getByRole('article'), page.getByRole('dialog')];
  const work = await working('Round prices');
  await work.replace('src/prices.ts', 'Math.floor', 'Math.round');
  await work.write(`src/${hostile}.txt`, `${hostile} \u202Egnp\n`);
  await work.write(
    'logo.png',
    readFileSync(join(import.meta.dirname, '../../electron/main/images/tray.png')),
  );
  await work.run('git mv old.txt new.txt; truncate -s 30M big.bin');
  owner.replace('src/prices.ts', "'EUR'", "'USD'");

  await press(page, 'g', 'q');
  await page.getByRole('option', { name: 'Round prices' }).waitFor();
  await press(page, 'j');
  await page.getByRole('tab', { name: 'Brief' }).waitFor();
  await press(page, ']');
  await expect
    .poll(() => linesIn(detail, 'change-addition'))
    .toEqual([`${hostile} \uFFFDgnp`, '  return Math.round(net * (1 + rate));']);
  expect(await detail.locator('[data-diff-span]').allTextContents()).toEqual(['floor', 'round']);
  await expectText(detail, /Uncommitted[^]*Too large to store[^]*old.txt → new.txt[^]*<img src=x/);
  await expect.poll(() => detail.locator('img').evaluate((image) => image.naturalWidth)).toBeGreaterThan(0);
  await expectAccessible(page);

  await press(page, 'n', 'n', 'n', 'n', 'w', 's');
  await expect.poll(() => linesIn(detail)).toContain('// note 12');
  await detail.locator('[data-diff-type=split]').waitFor();
  await expectAccessible(page);
  await press(page, 's');

  const before = contentsOf(folder);
  await press(page, 'u');
  await expect
    .poll(() => linesIn(dialog, 'change-deletion'))
    .toContain('  return Math.round(net * (1 + rate));');
  await expectText(dialog, 'stay as they are: big.bin');
  await expectAccessible(page);
  await press(page, 'Enter');
  await expectText(dialog, 'Its changes are undone');
  expect(owner.read('src/prices.ts')).toBe(prices.replace("'EUR'", "'USD'"));
  await expectAccessible(page);

  owner.write('later.txt', 'mine\n');
  await button(dialog, 'Take it back…').click();
  await button(dialog, 'Restore 5 of 6').click();
  await expectText(dialog, '5 files are restored');
  expect(contentsOf(folder)).toEqual({ ...before, 'later.txt': 'mine\n' });
  await press(page, 'Escape');

  owner.replace('src/prices.ts', 'Math.round', 'Math.ceil');
  await button(detail, 'Undo').click();
  await expectText(dialog.getByRole('alert'), /nothing was changed[^]*same lines of src\/prices.ts/);
  await expectAccessible(page);
});

test('a request says what it would lose, and a snapshot brings some of that back', async () => {
  const { page, owner, project, machine, working } = await windowOnRepository({
    'a.txt': 'a\n',
    'b.txt': 'b\n',
  });
  const [main, detail, dialog] = [
    page.getByRole('main'),
    page.getByRole('article'),
    page.getByRole('dialog'),
  ];
  const work = await working('Tidy');
  owner.write('a.txt', 'my a\n');
  owner.write('b.txt', 'my b\n');
  await work.call('question.ask', { work: work.id, question: 'Tabs or spaces?', ground: 'direction' });
  const actions = [{ command: 'git checkout .', why: 'Start again' }];
  await work.call('approval.request', {
    work: work.id,
    destination: project.resource,
    summary: 'Reset',
    actions,
  });

  await goTo(page, 'Approvals');
  await page.getByRole('option', { name: 'Reset' }).click();
  await expectText(detail, /This would discard uncommitted changes .* a.txt, b.txt/);
  await expectAccessible(page);
  await press(page, 'A', 'Enter');
  await expectText(detail, 'Approved');
  await work.run('git checkout .');

  await detail.getByRole('button', { name: 'Tidy' }).click();
  await page.getByRole('tab', { name: 'Activity' }).click();
  await expectText(
    detail,
    /Tabs or spaces[^]*Approved\s+Reset[^]*Before a command that discards\s+git checkout \./,
  );
  await expectAccessible(page);

  await detail
    .getByRole('button', { name: /^snapshot-/ })
    .last()
    .click();
  await expect.poll(() => linesIn(detail, 'change-addition')).toEqual(['my a', 'my b']);
  await detail.getByRole('group', { name: 'b.txt' }).getByLabel('Restore').click();
  await expectAccessible(page);
  await press(page, 'R', 'Enter');
  await expectText(detail, '1 file is restored');
  expect([owner.read('a.txt'), owner.read('b.txt')]).toEqual(['my a\n', 'b\n']);
  await expectText(page.getByRole('option').first(), 'Before a restore');

  await goTo(page, 'Settings');
  await expectText(main, /MB on disk\s+3 snapshots/);
  await button(page.getByRole('region', { name: 'Snapshots' }), 'Change…').click();
  await dialog.getByLabel('Days').fill('3');
  await expectAccessible(page);
  await press(page, 'Enter');
  await expectText(main, 'kept for 3 days');
  expect(await machine.asOwner(['snapshot', 'usage'])).toMatchObject({ days: 3 });
});
