import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { request } from 'node:http';
import { createServer } from 'node:https';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { expect, onTestFinished, test } from 'vitest';
import { openLaunchPad } from '#test/hosts/launches/launch-pad.ts';
import { pin } from '#test/support/loom.ts';
import { scratchFolder } from '#test/support/scratch.ts';
import { button, expectAccessible } from '#test/support/window.ts';

/** An HTTPS proxy as the owner's would be. Chromium takes any name under `localhost` for this machine. */
async function proxyTo(port: () => number) {
  const folder = scratchFolder();
  execFileSync(
    'openssl',
    'req -x509 -newkey rsa:2048 -nodes -subj /CN=desk.localhost -keyout key -out cert'.split(' '),
    { cwd: folder, stdio: 'ignore' },
  );
  const [key, cert] = ['key', 'cert'].map((name) => readFileSync(join(folder, name)));
  const proxy = createServer({ key, cert }, (incoming, outgoing) => {
    const { method, url: path, headers } = incoming;
    const forwarded = request({ host: '127.0.0.1', port: port(), method, path, headers }, (answer) =>
      answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers)),
    );
    incoming.pipe(forwarded.on('error', () => outgoing.destroy()));
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => proxy.close().closeAllConnections());
  return `https://desk.localhost:${proxy.address().port}`;
}

test('from the link of a notification, the owner answers and lands by touch at 375 px', async () => {
  const { owner, hand, launch, launchReaches } = await openLaunchPad();
  const url = await proxyTo(() => port);
  const { port } = await owner('remote.set', { url });
  const begun = await launch([
    [{ shell: 'telar question ask work-1 "Which currency?" --ground direction' }],
    [{ write: 'price.txt', content: 'ten euros\n' }, { say: 'Priced in euros.' }],
  ]);
  await launchReaches(begun, 'waiting');

  const browser = await chromium.launch({ executablePath: '/usr/bin/chromium' });
  onTestFinished(() => browser.close());
  const page = await browser.newPage({
    viewport: { width: 375, height: 667 },
    hasTouch: true,
    isMobile: true,
    ignoreHTTPSErrors: true,
  });
  const main = page.getByRole('main');
  async function expectToFit(text: string) {
    await main.getByText(text).first().waitFor();
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(375);
    await expectAccessible(page);
  }
  await page.goto(`${url}/?open=question-1`);
  await page.getByLabel('PIN').fill(pin);
  await page.keyboard.press('Enter');
  await expectToFit('Which currency?');
  await main.getByRole('textbox').last().fill('Euros');
  await button(main, 'Send answer').tap();
  await launchReaches(begun, 'finished');

  const tab = (name: string) => page.getByRole('navigation').getByTitle(name).tap();
  await tab('Today');
  await expectToFit('Today');
  await tab('Review');
  await expectToFit('ten euros');
  await main.getByRole('button', { name: /^Land/ }).tap();
  await button(page.getByRole('dialog'), 'Land').tap();
  await expect.poll(() => hand.has('price.txt')).toBe(true);
  await tab('Settings');
  await expectToFit('Forward');
});
