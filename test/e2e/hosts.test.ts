import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { hostIn } from '#test/support/host.ts';
import { scratchFolder, scratchRepository } from '#test/support/scratch.ts';
import { button, expectAccessible, expectText, goTo, signedInWindow } from '#test/support/window.ts';

test('the owner connects hosts, sees their true state and an unguarded session, and renames and removes a project', async () => {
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

  const host = hostIn(machine, cwd);
  await host.event('UserPromptSubmit', { prompt: 'Fix the typo' });
  expect((await host.edit('a.ts')).code).toBe(0);
  await machine.json(['status'], { cwd, session: '', env: { CODEX_SESSION_ID: 'untrusted' } });
  await goTo(page, 'Today');
  await expectText(main, /Claude Code · telar-\w+ · Fix the typo/);
  await expectText(main, /A session ran without the guard[^]*Codex/);
  await button(main, 'I have seen it').click();
  await button(main, 'I have seen it').waitFor({ state: 'detached' });
  await host.event('Stop');

  await goTo(page, 'Settings');
  await button(main, 'Rename or move…').click();
  await dialog.getByLabel('Name').fill('Shop');
  await button(dialog, 'Save').click();
  await dialog.waitFor({ state: 'detached' });
  await button(main, 'Remove…').click();
  await expectText(dialog, 'Remove Shop?');
  await button(dialog, 'Remove').click();
  await button(main, 'Remove…').waitFor({ state: 'detached' });
  expect(existsSync(join(cwd, '.claude'))).toBe(false);
  expect((await machine.json(['node', 'get', 'work-1'])).title).toBe('Fix the typo');
  expect(await machine.json(['project', 'add', cwd])).toMatchObject({ id: 'project-1', name: 'Shop' });
});
