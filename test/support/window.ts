import axe from 'axe-core';
import { join } from 'node:path';
import { _electron, type Locator, type Page } from 'playwright-core';
import { expect, onTestFinished } from 'vitest';
import { unwrap } from '#shared/errors.ts';
import type { Input, OperationName, Reply } from '#shared/operations/index.ts';
import { bareMachine, type TestMachine } from './command.ts';
import { pin } from './loom.ts';

export const electronArguments = [
  join(import.meta.dirname, '../..'),
  // Chromium refuses to start its sandbox as root.
  ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
];

/** Opens the built app in real Electron, on the machine's folders. An error in the page fails the test. */
export async function openWindow(machine: TestMachine, language = 'en-US') {
  const app = await _electron.launch({
    executablePath: process.env.TELAR_ELECTRON,
    args: [...electronArguments, `--lang=${language}`],
    env: { ...machine.env, LANGUAGE: language },
  });
  const errors: string[] = [];
  onTestFinished(async () => {
    await app.close();
    expect(errors).toEqual([]);
  });
  const page = await app.firstWindow();
  page.setDefaultTimeout(30_000);
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  return { app, page };
}

export async function signIn(page: Page) {
  await page.getByLabel('PIN').fill(pin);
  await page.keyboard.press('Enter');
  await page.getByLabel('PIN').waitFor({ state: 'detached' });
}

/** Calls over HTTP, as an agent with only curl would. */
export function agentOf(machine: TestMachine, session = 'a') {
  return async <Name extends OperationName>(operation: Name, input: Input<Name>): Promise<Reply<Name>> => {
    const { status, body } = await machine.post(operation, input, { 'Telar-Session': session });
    return unwrap(status === 200 ? { ok: true, reply: body } : { ok: false, error: body.error });
  };
}

/** A window past its first run, on Today. */
export async function signedInWindow() {
  const machine = bareMachine();
  await machine.json(['init', '--owner', 'Owner', '--pin-stdin'], { stdin: `${pin}\n` });
  const { app, page } = await openWindow(machine);
  await signIn(page);
  return { machine, app, page, agent: agentOf(machine) };
}

export function button(within: Page | Locator, name: string) {
  return within.getByRole('button', { name, exact: true });
}

export async function goTo(page: Page, screen: string) {
  await page.getByRole('navigation').getByRole('button', { name: screen }).click();
}

export async function expectText(locator: Locator, text: string | RegExp) {
  await expect.poll(() => locator.innerText(), { interval: 20 }).toMatch(text);
}

export async function expectAccessible(page: Page) {
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(axe.source);
  for (const colorScheme of ['light', 'dark'] as const) {
    await page.emulateMedia({ colorScheme });
    // React Aria keeps what it has announced for some seconds, after the element that it named is gone.
    const run = `axe.run({ exclude: '[data-live-announcer]' }, { preload: false })`;
    const { violations } = await page.evaluate<axe.AxeResults>(run);
    const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
    expect(
      serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${colorScheme} ${id} ${html}`)),
    ).toEqual([]);
  }
}
