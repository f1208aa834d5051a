import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { byHand } from '#test/code/workplace.ts';
import { ownerOf } from '#test/hosts/launches/launch-pad.ts';
import { machineWithLoom } from '#test/support/command.ts';
import { scratchRepository } from '#test/support/scratch.ts';
import { button, expectText, goTo, openWindow, signIn } from '#test/support/window.ts';
import { realHost } from './programs.ts';

const timeout = 120_000;

/** The processes that the launches of this loom have. */
function launched(home: string) {
  return readdirSync('/proc').filter((pid) => {
    try {
      const variables = readFileSync(`/proc/${pid}/environ`, 'utf8');
      return variables.includes('TELAR_LAUNCH=') && variables.includes(`TELAR_HOME=${home}\0`);
    } catch {
      return false;
    }
  });
}

test('one sentence becomes a plan, which runs with the window closed and is ready for Review', async () => {
  const machine = await machineWithLoom();
  const project = scratchRepository({ 'package.json': JSON.stringify({ scripts: { test: 'node --test' } }) });
  const host = await realHost('claude', machine, project);
  writeFileSync(join(machine.root, '.gitconfig'), '[user]\nname = Owner\nemail = owner@example.invalid\n');
  for (const variable of Object.keys(machine.env))
    if (!/^(DISPLAY|XAUTHORITY|WAYLAND_DISPLAY|XDG_RUNTIME_DIR)$/.test(variable))
      delete machine.env[variable];
  Object.assign(machine.env, host.env);
  const { app, page } = await openWindow(machine);
  await signIn(page);
  const [main, dialog] = [page.getByRole('main'), page.getByRole('dialog')];
  const owner = ownerOf(machine, project);
  await owner('project.add', { path: project });
  const hand = byHand(project);
  const base = hand.sh('git rev-parse HEAD');
  const { script, requests } = host.model;

  const children = [{ title: 'Refund' }, { title: 'Set the fee' }, { title: 'Receipt', after: [1] }];
  script.push(host.telar('work_plan', { id: 'work-1', children }), 'Three parts.');
  await page.getByRole('navigation').getByRole('button', { name: 'New work' }).click();
  await dialog.getByLabel('Title').fill('Let customers get their money back');
  await button(dialog, 'Create').click();
  await button(page, 'Plan this').click();
  await button(dialog, 'Start').click();
  await expect
    .poll(() => owner('launch.get', { id: 'launch-1' }), { timeout })
    .toMatchObject({ status: 'finished' });
  await expectText(main, /Draft.*Refund.*Receipt.*Set the fee/s);

  await button(page, 'Change work-2').click();
  await page.getByRole('menuitem', { name: 'Edit' }).click();
  await dialog.getByLabel('Title').fill('Refund only once');
  await button(dialog, 'Save').click();
  await expectText(main, /Refund only once\s+work-2/);
  await button(page, 'Approve…').click();
  await button(dialog, 'Approve').click();

  const closed = Promise.withResolvers<void>();
  const part = (id: string, name: string, code: string) => [
    async () => {
      await closed.promise;
      return host.write(
        join((await owner('launch.list', { work: id })).items[0].folder, `${name}.test.js`),
        code,
      );
    },
    host.shell('npm test'),
    host.telar('work_close', { id, result: `Wrote ${name}.`, verification: 'npm test' }),
    'Done.',
  ];
  script.push(
    ...part('work-2', 'refund', 'exports.refund = 1;\n'),
    host.telar('question_ask', { work: 'work-3', question: 'How high is the fee?', ground: 'direction' }),
    'I wait.',
    ...part('work-4', 'receipt', "require('./refund.test.js');\n"),
  );
  await button(page, 'Run with the autopilot').click();
  // The model has one script, so the parts take turns.
  await dialog.getByLabel('Agents at once').fill('1');
  await dialog.getByLabel('Limit in tokens').fill('100000');
  await button(dialog, 'Run').click();
  await expectText(main, /Refund only once\s+Working/);
  await app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0]?.close());
  expect(await app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0]?.isVisible())).toBe(
    false,
  );
  closed.resolve();

  const run = () => owner('autopilot.get', { id: 'autopilot-1' });
  await expect
    .poll(run, { timeout })
    .toMatchObject({ status: 'waiting', reason: 'These wait for you: work-3.' });
  expect(hand.sh(`git diff --name-only HEAD ${(await run()).branch}`)).toBe(
    'receipt.test.js\nrefund.test.js',
  );
  expect(hand.sh('git rev-parse HEAD')).toBe(base);
  expect((await owner('launch.list', { live: true })).items).toMatchObject([
    { work: 'work-3', waitsFor: 'answer' },
  ]);
  expect(launched(machine.home)).toEqual([]);
  expect(requests.join()).toContain('Refund only once');
  expect((await owner('work.evidence', { id: 'work-4' })).items).toMatchObject([{ outcome: 'passed' }]);

  await app.evaluate((electron) => void electron.app.emit('activate'));
  await expectText(
    main,
    /2 of 3 done.*Refund only once\s+Joined.*Receipt\s+Joined.*Set the fee\s+Waits for you/s,
  );
  await goTo(page, 'Review');
  await expectText(main.getByRole('listbox').first(), /Refund only once.*Receipt/s);
  await button(page, 'Land the plan').waitFor();
}, 300_000);
