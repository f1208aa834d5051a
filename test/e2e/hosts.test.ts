import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { hostIn } from '#test/support/host.ts';
import { scratchFolder, scratchRepository } from '#test/support/scratch.ts';
import { button, expectAccessible, expectText, goTo, signedInWindow } from '#test/support/window.ts';

test('the owner connects hosts, sees their true state and an unguarded session, and moves, disconnects and removes a project', async () => {
  const PATH = `${scratchFolder({ claude: '', codex: '' })}:${process.env.PATH}`;
  const { machine, page } = await signedInWindow({ PATH });
  const cwd = scratchRepository();
  const [main, dialog] = [page.getByRole('main'), page.getByRole('dialog')];
  await machine.json(['project', 'add', cwd]);
  await machine.json(['setup', 'codex'], { cwd });

  await goTo(page, 'Settings');
  await expectText(main, /Claude Code\s*Unguarded[^]*not trusted it[^]*Needs trust/);
  await button(main, 'Connect Claude Code').click();
  await dialog.getByText('Let work open and close by itself').click();
  await button(dialog, 'Connect').click();
  await button(dialog, 'Done').click();
  await expectText(main, /Claude Code\s*Guarded/);
  await expectAccessible(page);

  const session = '79dffb2a-6fbb-4a86-b9ee-2088dc10743e';
  const host = hostIn(machine, cwd, { session });
  await host.event('UserPromptSubmit', { prompt: 'Fix the typo' });
  expect((await host.edit('a.ts')).code).toBe(0);
  await machine.json(['status'], { cwd, session: '', env: { CODEX_SESSION_ID: 'untrusted' } });
  await goTo(page, 'Today');
  await expectText(main, /Claude Code · telar-\w+ · Fix the typo/);
  await expectText(main, /A session ran without the guard[^]*Codex/);
  await button(main, 'I have seen it').click();
  await button(main, 'I have seen it').waitFor({ state: 'detached' });

  await machine.json(['node', 'create', 'resource', 'Staging'], { cwd, session });
  await machine.json(['question', 'ask', 'work-1', 'Which spelling?', '--ground', 'direction'], {
    cwd,
    session,
  });
  const name = /Claude Code · telar-\w+ · Fix the typo/;
  const places = [
    ['Approvals', 'Waiting', 'Which spelling?'],
    ['Journal', 'Entries', 'question.ask'],
    ['Agents', 'Sessions', name],
    ['Loom', 'Resources', 'Staging'],
    ['Queue', 'List', 'Fix the typo'],
  ] as const;
  for (const [screen, tab, row] of places) {
    await goTo(page, screen);
    await main.getByText(tab, { exact: true }).click();
    await expectText(main, row);
    await expect.poll(() => main.innerText(), { message: screen }).not.toContain(session);
    await main.getByText(row).first().click();
    await expectText(main, name);
    if (screen === 'Agents') await expectText(main, /Dollars, as reported\s*Unknown/);
    await expect.poll(() => main.innerText(), { message: screen }).not.toContain(session);
  }
  await host.event('SessionEnd');
  await main.getByRole('tab', { name: 'Activity' }).click();
  await expectText(main, /The session Claude Code · .* ended/);

  const moved = join(scratchFolder(), 'shop');
  renameSync(cwd, moved);
  await goTo(page, 'Settings');
  await button(main, 'Rename or move…').click();
  await dialog.getByLabel('Name').fill('Shop');
  await dialog.getByRole('textbox', { name: 'Folder' }).fill(join(moved, 'mistyped'));
  await button(dialog, 'Save').click();
  await expectText(dialog.getByRole('alert'), 'mistyped');
  await dialog.getByRole('textbox', { name: 'Folder' }).fill(moved);
  await button(dialog, 'Save').click();
  await dialog.waitFor({ state: 'detached' });
  await expectText(main, /Shop\s*\S+\/shop[^]*Claude Code\s*Guarded/);
  expect((await hostIn(machine, moved).tool('Read', { file_path: '.env' })).code).toBe(2);
  expect(await machine.json(['status'], { cwd: moved })).toMatchObject({ project: 'project-1' });

  const hooks = readFileSync(join(moved, '.codex/hooks.json'), 'utf8');
  writeFileSync(join(moved, '.codex/hooks.json'), `${hooks}}`);
  await button(main, 'Disconnect Codex').click();
  await button(dialog, 'Disconnect').click();
  await expectText(dialog, /Left alone[^]*hooks\.json/);
  await page.keyboard.press('Escape');
  writeFileSync(join(moved, '.codex/hooks.json'), hooks);
  await button(main, 'Disconnect Codex').click();
  await button(dialog, 'Disconnect').click();
  await expectText(main, /Claude Code\s*Guarded[^]*Codex\s*Unguarded/);
  const hookFiles = [moved, machine.root].flatMap((folder) =>
    ['.codex', '.claude'].map((name) => existsSync(join(folder, name))),
  );
  expect(hookFiles).toEqual([false, true, false, true]);

  await button(main, 'Remove…').click();
  await expectText(dialog, 'Remove Shop?');
  await button(dialog, 'Remove').click();
  await button(main, 'Remove…').waitFor({ state: 'detached' });
  expect(existsSync(join(moved, '.claude'))).toBe(false);
  expect((await machine.json(['node', 'get', 'work-1'])).title).toBe('Fix the typo');
  expect(await machine.json(['project', 'add', moved])).toMatchObject({ id: 'project-1', name: 'Shop' });
});
