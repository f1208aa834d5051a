import { appendFileSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, test } from 'vitest';
import { numbered } from '#test/code/workplace.ts';
import { git, scratchFolder } from '#test/support/scratch.ts';
import { button, expectAccessible, expectText, holdKey } from '#test/support/window.ts';
import { linesIn, press, windowOnRepository } from './workplace.ts';

const prices = `export function total(net: number, rate = 0.21): number {
  return Math.floor(net * (1 + rate));
}
${numbered(60, '// note')}`;
const pricesTest = `test('rounds', () => {\n  expect(total(1)).toBe(1);\n});\n`;

test('the owner reads a diff beside its evidence, comments, sends it back, and then reads only what is new', async () => {
  const { page, agent, working } = await windowOnRepository({
    'src/prices.ts': prices,
    'test/prices.test.ts': pricesTest,
    'package-lock.json': '{}\n',
  });
  const [main, detail, dialog] = [
    page.getByRole('main'),
    page.getByRole('article'),
    page.getByRole('dialog'),
  ];
  const work = await working('Round prices', undefined, {
    body: 'To the **nearest** cent.',
    criteria: ['Half a cent goes up'],
  });
  await work.replace('src/prices.ts', 'Math.floor', 'Math.round');
  await work.report('npm test', 'passed', '12 tests pass');
  await work.replace('test/prices.test.ts', 'test(', 'test.skip(');
  await work.write('package-lock.json', '{ "locked": true }\n');
  await work.report('npx vitest run | tail', 'passed');
  await work.finish([1]);
  const links = [{ relation: 'blocked_by', to: work.id } as const];
  await agent('node.create', { type: 'work', title: 'Show totals', links });

  await press(page, 'g', 'q');
  await page.getByRole('option', { name: 'Show totals' }).click();
  await expectText(detail, `It builds on ${work.id}, whose code has not landed`);
  await press(page, 'g', 't');
  await expectText(main, 'The code of one finished item');
  await expectText(page.getByRole('navigation'), /Review\s+1/);
  await expectAccessible(page);
  await press(page, 'r');
  await expectText(
    detail,
    /It skips tests[^]*Half a cent[^]*npm test\s+Passed, but stale[^]*tail\s+Outcome hidden[^]*Only claimed[^]*Generated/,
  );
  await expect
    .poll(() => linesIn(detail, 'change-addition'))
    .toEqual(['  return Math.round(net * (1 + rate));', "test.skip('rounds', () => {"]);
  await expectAccessible(page);

  await press(page, 'ControlOrMeta+f');
  await detail.getByPlaceholder('Search the diff').pressSequentially('blue');
  expect(await detail.getByPlaceholder('Search the diff').inputValue()).toBe('blue');
  await press(page, 'Escape');

  await press(page, 'v', 'ArrowDown', 'ArrowDown', 'Shift+ArrowDown', 'Enter');
  await detail.locator('textarea:focus').waitFor();
  await page.keyboard.type('Use whole cents');
  await press(page, 'Escape');
  await button(dialog, 'Keep editing').click();
  await expectAccessible(page);
  await detail.getByRole('textbox', { name: 'src/prices.ts:2–3' }).press('ControlOrMeta+Enter');
  await button(detail, 'For its folder').click();
  const rule = await detail.getByRole('button', { name: /^rule-/ }).innerText();
  expect(await agent('node.get', { id: rule })).toMatchObject({
    title: 'Use whole cents',
    paths: ['src/**'],
  });

  await press(page, ']', 'o', 'Enter');
  await detail.locator('textarea:focus').waitFor();
  await page.keyboard.type('Mend the test');
  await press(page, 'ControlOrMeta+Enter');
  await detail.getByRole('group', { name: 'Comment on test/prices.test.ts:1' }).waitFor();
  await expectAccessible(page);
  await press(page, 'b');
  await expectText(dialog, /Math.round[^]*Use whole cents[^]*Mend the test[^]*Show totals/);
  await expectAccessible(page);
  await press(page, 'ControlOrMeta+Enter');
  await expectText(main, /Nothing to review[^]*It is back in the queue/);

  expect((await work.call('work.claim', { id: work.id })).context.text).toContain(
    'test/prices.test.ts:1: Mend the test',
  );
  await work.replace('test/prices.test.ts', 'test.skip(', 'it(');
  await work.report('npm test', 'passed', '13 tests pass');
  await work.finish([1]);
  await expectText(main, /Round 2[^]*npm test\s+Passed\n[^]*File unchanged[^]*File changed since/);
  await expect.poll(() => linesIn(detail, 'change-deletion')).toEqual(["test.skip('rounds', () => {"]);
  await expectAccessible(page);
  await press(page, 'a');
  await expectText(detail, /3 files[^]*1 read/);

  await page.setViewportSize({ width: 390, height: 760 });
  await expectAccessible(page);
  expect(await detail.evaluate((pane) => pane.scrollWidth - pane.clientWidth)).toBe(0);
  await button(detail, work.id).click();
  await page.getByRole('tab', { name: 'Activity' }).click();
  await detail.getByText('Passed', { exact: true }).click();
  await expectText(detail, /Uncommitted[^]*but stale[^]*Use whole cents[^]*13 tests pass/);
  await expectAccessible(page);
});

test('a landing is previewed, watched and stopped, and a conflict goes back with one key', async () => {
  const tools = scratchFolder();
  writeFileSync(
    join(tools, 'gh'),
    '#!/bin/sh\ncase "$2" in create) echo https://forge.example/pull/7;; esac\n',
    { mode: 0o755 },
  );
  const { page, machine, owner, folder, working } = await windowOnRepository(
    { 'a.txt': 'a\n' },
    { SHELL: '', PATH: `${tools}${delimiter}${process.env.PATH}` },
  );
  const [main, detail, dialog] = [
    page.getByRole('main'),
    page.getByRole('article'),
    page.getByRole('dialog'),
  ];
  appendFileSync(join(folder, '.git/config'), '[user]\nname = Owner\nemail = owner@example.invalid\n');
  const remote = scratchFolder();
  git(remote, 'init', '--bare');
  owner.sh(`git remote add origin ${remote} && git push origin main`);
  async function finished(title: string, path: string) {
    const tree = join(scratchFolder(), 'tree');
    git(folder, 'worktree', 'add', '-b', title.toLowerCase(), tree);
    const work = await working(title, tree);
    await work.write(path, `${title}\n`);
    await work.run(`git add . && git commit -m 'Write ${path}'`);
    await work.finish();
    return work;
  }
  await finished('Checked', 'b.txt');
  const clashing = await finished('Clashing', 'a.txt');
  await finished('Pushed', 'c.txt');
  await finished('Merged', 'd.txt');
  owner.sh('echo mine > a.txt && git commit -am Mine && git merge --no-edit merged');
  const gate = join(tools, 'gate');
  const check = `echo compiling; until test -e ${gate}; do sleep 0.1; done; grep green ${gate}`;
  await machine.asOwner([
    'node',
    'create',
    'rule',
    'It builds',
    '--always',
    '--verification',
    'Look',
    '--check',
    check,
  ]);
  const before = owner.sh('git rev-parse main');
  async function land() {
    await press(page, 'l');
    await button(dialog, 'Land').waitFor();
    await press(page, 'Enter');
  }

  await press(page, 'g', 'r');
  await expectText(detail, /Checked[^]*Not merged[^]*Pull request/);
  await press(page, 'l');
  await expectText(dialog, /main ← checked[^]*Write b.txt[^]*echo compiling/);
  await press(page, 's');
  await expectAccessible(page);
  await press(page, 'Enter');
  await expectText(detail.getByRole('region', { name: 'Output' }), /^compiling$/m);
  await expectAccessible(page);
  await press(page, 'S', 'Enter');
  await expectText(detail, 'It was stopped');

  writeFileSync(gate, 'red');
  await land();
  await expectText(main, /Did not land[^]*failed on the merged result/);
  await expectAccessible(page);
  expect(owner.sh('git rev-parse main')).toBe(before);

  writeFileSync(gate, 'green');
  await press(page, 'l');
  await button(dialog, 'Land').waitFor();
  await holdKey(page, 'Enter', () => expectText(detail, 'Landed on main'));
  expect(owner.sh('git log -1 --format="%P %s"')).toBe(`${before} Checked`);
  await expectText(detail, /Checked\s+checked\s+Landed/);
  await expectAccessible(page);

  await press(page, 'j');
  await expectText(detail, /Clashing[^]*Not merged[^]*Pull request/);
  await press(page, 'l');
  await expectText(dialog, 'conflicts with main in a.txt');
  await button(dialog, 'Send back').and(page.locator(':enabled')).waitFor();
  await expectAccessible(page);
  await holdKey(page, 'b', () => expectText(detail, 'It is back in the queue'));
  expect((await clashing.call('work.claim', { id: clashing.id })).context.text).toContain(
    'conflicts with main in a.txt',
  );

  await press(page, 'j');
  await expectText(detail, /Pushed[^]*Not merged[^]*Pull request/);
  await press(page, 'P');
  await expectText(dialog, 'main ← origin/pushed');
  await expectAccessible(page);
  await press(page, 'Enter');
  await expectText(detail, 'https://forge.example/pull/7');
  expect(git(remote, 'show', 'pushed:c.txt')).toBe('Pushed');

  await expectText(main, 'Skip 1 that landed elsewhere');
  await press(page, 'X');
  await button(dialog, 'Skip').click();
  await expectText(main, 'Nothing to review');
});
