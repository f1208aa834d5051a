import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { bareMachine, machineWithLoom } from '#test/support/command.ts';
import { pin } from '#test/support/loom.ts';
import { scratchFolder } from '#test/support/scratch.ts';
import { button, expectText, openWindow, signIn } from '#test/support/window.ts';

test('the first run opens the demo as a second app, which leaves nothing behind', async () => {
  const machine = bareMachine();
  const temporary = scratchFolder();
  const { page } = await openWindow({ ...machine, env: { ...machine.env, TMPDIR: temporary } });
  await button(page, 'Try the demo').click();

  const demos = () => readdirSync(temporary).filter((name) => name.startsWith('telar-demo-'));
  const env = () => ({ TELAR_HOME: join(temporary, demos()[0] ?? '', 'data'), TELAR_AUTOSTART: '0' });
  await expect
    .poll(() => machine.run(['status', '--json'], { env: env() }).then(({ stdout }) => JSON.parse(stdout)), {
      interval: 500,
      timeout: 90_000,
    })
    .toMatchObject({ host: 'window', owner: 'Head baker', waiting: 5 });
  expect((await machine.post('core.status', {}, { 'Telar-Session': null })).body).not.toHaveProperty('owner');

  await machine.json(['stop'], { env: env() });
  await expect.poll(demos).toEqual([]);
});

test("a demo's window shows its PIN, says what it is, and quits when it is closed", async () => {
  const machine = await machineWithLoom();
  const { app, page } = await openWindow({ ...machine, env: { ...machine.env, TELAR_DEMO_PIN: pin } }, 'es');
  await expectText(page.getByRole('main'), `Su PIN es ${pin}.`);
  await page.getByLabel('PIN').fill('another');
  await page.keyboard.press('Enter');
  await expectText(page.getByRole('alert'), 'Ese no es el PIN.');
  await signIn(page);
  await expectText(page.getByRole('navigation'), /Telar\s+Demo/);

  await app.evaluate(
    ({ BrowserWindow }) => void setImmediate(() => BrowserWindow.getAllWindows()[0]?.close()),
  );
  await expect.poll(machine.endpoint).toBeUndefined();
});
