import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { bareMachine } from '#test/support/command.ts';
import { openLoom, pin } from '#test/support/loom.ts';
import { scratchFolder } from '#test/support/scratch.ts';
import {
  agentOf,
  button,
  expectAccessible,
  expectText,
  goTo,
  openWindow,
  signedInWindow,
} from '#test/support/window.ts';

/** From another machine: its project's folder and its local secret are not here. */
async function broughtBackup() {
  const { owner } = await openLoom();
  const folder = join(scratchFolder(), 'shop');
  mkdirSync(folder);
  await owner('project.add', { path: folder });
  await owner('vault.open', { pin });
  await owner('secret.put', { name: 'TOKEN', value: 'the token' });
  const { keys, backup } = await owner('succession.set', { pin, kind: 'key' });
  rmSync(folder, { recursive: true });
  return { key: keys[0], backup };
}

async function sayWhereShopIs(page, within) {
  const folder = scratchFolder();
  await button(within, 'Say where it is…').click();
  const question = page.getByRole('dialog', { name: 'Where is shop now?' });
  await question.getByLabel('Folder').fill(folder);
  await button(question, 'It is here').click();
  await button(within, 'Say where it is…').waitFor({ state: 'detached' });
  return folder;
}

test('a key that is not confirmed changes nothing, and a restore asks before it changes anything', async () => {
  const { key, backup } = await broughtBackup();
  const { page, agent } = await signedInWindow();
  const dialog = page.getByRole('dialog');
  await goTo(page, 'Vault');
  await page.getByRole('radiogroup').getByRole('radio').last().click();
  await button(page, 'Choose').click();
  await dialog.getByLabel('PIN').fill(pin);
  await button(dialog, 'Make the key').click();
  await expectText(dialog, 'TELAR-');
  // The button that had the focus is gone, and the dialog takes it back only a frame later.
  await dialog.press('Escape');
  await dialog.waitFor({ state: 'detached' });
  expect((await agent('vault.status', {})).succession).toBeUndefined();

  await agent('node.create', {
    type: 'resource',
    title: 'Shop',
    environment: 'production',
    hosts: ['shop.test'],
  });
  await goTo(page, 'Settings');
  await button(page, 'Restore…').click();
  await dialog.getByLabel('File').fill(backup);
  await dialog.getByLabel('PIN').fill(pin);
  await button(dialog, 'Restore').click();
  await expectText(dialog, /less limited[^]*as production[^]*does not open the secret/);
  await expectAccessible(page);
  expect((await agent('project.list', {})).items).toEqual([]);
  await dialog.getByLabel('The earlier PIN').fill(key);
  await button(dialog, 'Restore').click();
  await expectText(dialog, /is kept as[^]*folder of shop/);
  const folder = await sayWhereShopIs(page, dialog.first());
  expect((await agent('project.list', {})).items).toMatchObject([{ path: folder }]);
  expect(await agent('vault.status', {})).toMatchObject({ secrets: 1, setAside: 0 });
});

test('Recover a loom asks where a project is, and a vault with no local secret offers to take the key', async () => {
  const { key, backup } = await broughtBackup();
  const machine = bareMachine();
  const { page } = await openWindow(machine);
  async function giveKeyAndPin() {
    await page.getByLabel('Recovery key or shares').fill(key);
    for (const field of await page.locator('input[type=password]').all()) await field.fill('the heir');
    await button(page, 'Recover').click();
  }
  await button(page, 'Recover a loom').click();
  await page.getByLabel('Backup').fill(backup);
  await giveKeyAndPin();
  await button(page, 'Say where it is…').waitFor();

  await goTo(page, 'Vault');
  await page.getByRole('option', { name: 'TOKEN' }).waitFor();
  rmSync(machine.env.XDG_CONFIG_HOME + '/telar', { recursive: true });
  await goTo(page, 'Today');
  await button(page, 'Use the recovery key').waitFor();
  await sayWhereShopIs(page, page);
  await button(page, 'Use the recovery key').click();
  await giveKeyAndPin();
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  expect((await agentOf(machine)('vault.status', {})).localSecretMissing).toBeUndefined();
});
