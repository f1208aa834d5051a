import { expect, test } from 'vitest';
import { scratchFolder } from '#test/support/scratch.ts';
import { button, expectAccessible, expectText, goTo, signedInWindow } from '#test/support/window.ts';

test('the owner tries commands, switches packs, and adds and removes entries, in both languages', async () => {
  const { page, agent } = await signedInWindow();
  const { id: project } = await agent('project.add', { path: scratchFolder(), name: 'Shop' });
  const [main, dialog] = [page.getByRole('main'), page.getByRole('dialog')];
  async function tryCommand(command: string, label = 'Command to try') {
    await page.getByLabel(label).fill(command);
    await page.keyboard.press('Enter');
  }
  await goTo(page, 'Settings');
  await button(page, 'Open packs').click();

  await tryCommand('npx prisma migrate reset');
  await expectText(main, /It needs your approval\.\s+.*Dropping or resetting a database/);
  await page.getByText('Terraform, Pulumi').click();
  await expectText(main, 'pulumi destroy');
  await expectAccessible(page);
  await page.getByLabel('Databases').click();
  await page.getByLabel('Clouds').click();
  await expectText(main, 'It passes for an agent that holds work.');
  await expect
    .poll(() => agent('policy.get', { project }))
    .toMatchObject({ packsOff: ['databases', 'clouds'] });
  expect((await agent('policy.get', {})).packsOff).toEqual([]);

  await button(page, 'Add a command').click();
  await dialog.getByLabel('Command').fill('stripe refunds create');
  await dialog.getByLabel('With any of').fill('--live');
  await dialog.getByLabel('Name').fill('A real refund');
  await expectAccessible(page);
  await button(dialog, 'Add').click();
  await tryCommand('stripe refunds create --live');
  await expectText(main, 'is irreversible (A real refund)');

  await button(page, 'Add private files').click();
  await dialog.getByLabel('Pattern').fill('*.csv');
  await button(dialog, 'Add').click();
  await tryCommand('cat people.csv');
  await expectText(main, 'It is refused.');
  await expectAccessible(page);
  await button(page, 'Remove *.csv').click();
  await button(page.getByRole('dialog'), 'Remove').click();
  await expectText(main, 'It passes, with or without work.');

  await goTo(page, 'Settings');
  await expectText(main, 'Switched off: Databases; Clouds.');
  await page.getByRole('radio', { name: 'Español' }).click();
  await button(page, 'Abrir los paquetes').click();
  await tryCommand('gh auth token', 'Comando que probar');
  await expectText(main, /Se rechaza\.\s+.*Mostrar un token/);
  await tryCommand('cat __private__/.env', 'Comando que probar');
  await expectText(main, '/__private__/.env');
  await button(page, 'Añadir archivos privados').click();
  await button(dialog, 'Añadir').click();
  await expectText(dialog, 'Completa este campo.');
});
