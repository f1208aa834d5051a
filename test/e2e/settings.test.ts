import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { idsOf, pin } from '#test/support/loom.ts';
import { scratchFolder } from '#test/support/scratch.ts';
import { button, expectAccessible, expectText, goTo, signedInWindow } from '#test/support/window.ts';

test('the owner sets the guard, backs up, restores, exports, and changes language and login', async () => {
  const { machine, app, page, agent } = await signedInWindow();
  const dialog = page.getByRole('dialog');
  const { id: project } = await agent('project.add', { path: scratchFolder(), name: 'Shop' });
  await goTo(page, 'Settings');

  await page.getByRole('radio', { name: 'Observe for an hour' }).click();
  await page.getByLabel('Require it').click();
  await expect
    .poll(() => agent('policy.get', { project }))
    .toMatchObject({ guard: 'observe', until: expect.any(String), requireIndependentAcceptance: true });
  await expectAccessible(page);

  await page.getByLabel('Start at login').click();
  const entry = join(machine.env.XDG_CONFIG_HOME, 'autostart', 'telar.desktop');
  await expect.poll(() => existsSync(entry)).toBe(true);
  expect(readFileSync(entry, 'utf8')).toContain('"--in-tray"');

  await agent('node.create', { type: 'work', title: 'Before the backup' });
  const folder = scratchFolder();
  await button(page.getByRole('region', { name: 'Backups' }), 'Change…').click();
  await dialog.getByLabel('Folder').fill(folder);
  await button(dialog, 'Change').click();
  await button(dialog, 'Close').click();
  await expectText(page.getByRole('main'), folder);
  await agent('node.create', { type: 'work', title: 'After it' });
  await button(page, 'Restore…').click();
  await dialog.getByLabel('PIN').fill(pin);
  await expectAccessible(page);
  await button(dialog, 'Restore').click();
  await expectText(dialog, 'is kept as');
  await button(dialog, 'Close').click();
  expect(idsOf(await agent('node.list', { type: 'work' }))).toEqual(['work-1']);
  expect((await agent('backup.list', {})).folder).toBe(folder);

  await button(page, 'Export…').click();
  await dialog.getByLabel('Folder').fill(folder);
  await button(dialog, 'Export').click();
  await expectText(dialog, 'Wrote 3 cards');
  await button(dialog, 'Close').click();
  await button(page, 'Import…').click();
  await dialog.getByLabel('File').fill(join(folder, 'telar.jsonl'));
  await button(dialog, 'Import').click();
  await expectText(dialog, '0 new, 3 already here');
  await expectAccessible(page);
  await button(dialog, 'Close').click();

  await page.getByRole('radio', { name: 'Español' }).click();
  await expectText(page.getByRole('heading', { level: 1 }), 'Ajustes');
  await expect
    .poll(() => app.evaluate(({ Menu }) => Menu.getApplicationMenu()?.items[0].label))
    .toBe('&Archivo');
  await expectAccessible(page);
});
