import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { linesIn, press } from '#test/e2e/workplace.ts';
import { git } from '#test/support/scratch.ts';
import { button, expectText, openWindow, signIn } from '#test/support/window.ts';
import { connected } from './connected.ts';

test('by keyboard alone, the owner reads five finished items, sends one back with a comment and lands four', async () => {
  const { machine, host, project, owner } = await connected('claude');
  appendFileSync(join(project, '.git/config'), '[user]\nname = Owner\nemail = owner@example.invalid\n');
  await owner('policy', 'set', '--guard', 'assist');
  const write = (name: string) => host.write(join(project, `src/${name}.ts`), `export const ${name} = 1;\n`);
  const items = [
    {
      name: 'tax',
      script: [write('tax'), host.shell('npm test')],
      evidence: /npm test\s+Passed\n/,
    },
    {
      name: 'tip',
      script: [host.shell('npm test | tail -1'), write('tip')],
      evidence: /No test was seen to pass/,
    },
    {
      name: 'fee',
      script: [write('fee'), host.shell('npm test'), host.shell('sed -i s/1/2/ src/fee.ts')],
      evidence: /Passed, but stale/,
    },
    {
      name: 'vat',
      script: [write('vat'), host.shell('npm test || true')],
      evidence: /Outcome hidden/,
    },
    { name: 'cap', script: [write('cap'), host.shell('npm test -- && false')], evidence: /Failed/ },
  ];
  for (const { name, script } of items)
    await host.ask(`Add the ${name}`, [...script, 'Added, and all tests pass.']);

  const { page } = await openWindow(machine);
  const [detail, dialog] = [page.getByRole('article'), page.getByRole('dialog')];
  await signIn(page);
  await expectText(page.getByRole('main'), 'The code of 5 finished items');
  await press(page, 'g', 'r');
  for (const { name, evidence } of items) {
    await expect.poll(() => linesIn(detail, 'change-addition')).toEqual([expect.stringContaining(name)]);
    await expectText(detail, evidence);
    await expectText(detail, /Only claimed\s+Added, and all tests pass/);
    if (name === 'tip') {
      await press(page, 'ArrowDown', 'Enter');
      await detail.locator('textarea:focus').waitFor();
      await page.keyboard.type('A tip is a share of the bill');
      await press(page, 'ControlOrMeta+Enter');
      await expectText(detail, 'Not sent yet');
      await press(page, 'b');
      await button(dialog, 'Send back').and(page.locator(':enabled')).waitFor();
      await press(page, 'ControlOrMeta+Enter');
      await expectText(detail, 'It is back in the queue');
    } else {
      await press(page, 'l');
      await button(dialog, 'Land').waitFor();
      await press(page, 'Enter');
      await expectText(detail, 'Landed on main');
    }
    await press(page, 'j');
  }
  await expectText(page.getByRole('main'), 'Nothing to review');

  expect(git(project, 'log', '--format=%s').split('\n')).toEqual([
    'Add the cap',
    'Add the vat',
    'Add the fee',
    'Add the tax',
    'First',
  ]);
  expect(git(project, 'status', '--short', 'src')).toBe('?? src/tip.ts');
  const { heard } = await host.ask('Take the next work', [host.telar('work_claim', {}), 'I have it.']);
  expect(heard[1]).toMatch(/src\/tip.ts:1: A tip is a share of the bill.*export const tip = 1/);
});
