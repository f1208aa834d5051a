import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '#test/support/scratch.ts';
import { button, expectEach, expectText, goTo, signedInWindow } from '#test/support/window.ts';

test('forms read what the owner means, and show what is true now', async () => {
  const { machine, app, page, agent } = await signedInWindow();
  const [main, dialog] = [page.getByRole('main'), page.getByRole('dialog')];
  const paths = async () => (await agent('project.list', {})).items.map(({ path }) => path);
  const shop = join(machine.root, 'shop');
  mkdirSync(shop);

  await expectEach(page, {
    async 'a refused path is corrected with one click, and may begin with ~'() {
      await goTo(page, 'Settings');
      await button(main, 'Add project').click();
      await dialog.getByLabel('Folder').fill('shop');
      await button(dialog, 'Add project').click();
      await expectText(dialog, 'Give the whole path');
      await dialog.getByLabel('Folder').fill('~/shop');
      // Were the message to go only with the focus, the button would move from under the click.
      expect(await dialog.innerText()).not.toContain('Give the whole path');
      await button(dialog, 'Add project').click();
      await expect.poll(paths).toEqual([shop]);
    },

    async 'the Connect dialog shows the disk as it is now'() {
      await agent('project.add', { path: shop });
      const settings = join(shop, '.claude/settings.json');
      async function reopenAfter(change: (text: string) => string) {
        await page.keyboard.press('Escape');
        await dialog.waitFor({ state: 'detached' });
        writeFileSync(settings, change(readFileSync(settings, 'utf8')));
        await button(main, 'Connect an agent').click();
        await button(dialog, 'Disconnect').waitFor();
      }
      await goTo(page, 'Settings');
      await button(main, 'Connect an agent').click();
      await button(dialog, 'Connect').click();
      await button(dialog, 'Done').focus();
      await reopenAfter((text) => text.replace(/"allow": \[/, '$&"Bash(ls)",'));
      expect(await dialog.innerText()).not.toContain('unguarded');
      await reopenAfter((text) => JSON.stringify({ ...JSON.parse(text), hooks: undefined }));
      expect(await dialog.innerText()).toContain('Claude Code is unguarded');
      await reopenAfter(() => '{ broken');
      expect(await dialog.innerText()).toMatch(/Claude Code is unguarded[^]*Left alone/);
      await button(dialog, 'Cancel').click();
    },

    async "the system's pickers fill in a folder and a file, and cancelling one changes nothing"() {
      const folder = scratchFolder({ 'issues.jsonl': '{"id":"a-1","title":"Picked","status":"open"}' });
      await app.evaluate(({ dialog: native }, picked) => {
        const answers = [{ openDirectory: picked }, { openFile: `${picked}/issues.jsonl` }, {}];
        native.showOpenDialog = async (_window, { properties: [kind] }) => ({
          filePaths: [answers.shift()[kind]].filter(Boolean),
        });
      }, folder);
      await goTo(page, 'Settings');
      await main.getByRole('button', { name: 'Import backlog' }).click();
      const source = () => dialog.getByLabel('Source').inputValue();
      await dialog.getByRole('button', { name: 'Folder' }).click();
      await expect.poll(source).toBe(folder);
      await dialog.getByRole('button', { name: 'File' }).click();
      await expect.poll(source).toBe(join(folder, 'issues.jsonl'));
      await dialog.getByRole('button', { name: 'File' }).click();
      await button(dialog, 'Preview').click();
      await expectText(dialog, /New\s+1/);
      await button(dialog, 'Cancel').click();
    },

    async 'the default level can be restored'() {
      await goTo(page, 'Agents');
      await page.getByRole('option', { name: 'other/default' }).click();
      for (const [name, level] of [
        ['Supervised', 0],
        ['Standard', 1],
      ] as const) {
        await page.getByRole('radio', { name }).click();
        await expect.poll(() => agent('agent.list', {})).toMatchObject({ items: [{ level }] });
      }
    },

    async 'budgets are current, with no timer to wait for'() {
      await machine.asOwner(['budget', 'set', '--period', 'day', '--actions', '5']);
      const { id: procedure } = await agent('node.create', { type: 'procedure', title: 'Touch' });
      const { id: resource } = await agent('node.create', { type: 'resource', title: 'Disk' });
      await agent('work.start', {
        title: 'Spend',
        links: [
          { relation: 'follows', to: procedure },
          { relation: 'uses', to: resource },
        ],
      });
      await goTo(page, 'Agents');
      await page.getByRole('radio', { name: 'Budgets' }).click();
      await expectText(main, '0 / 5');
      expect((await agent('guard.check', { command: 'touch a' })).reasons).toEqual([]);
      await expectText(main, '1 / 5');
      await goTo(page, 'Today');
      for (let action = 0; action < 5; action++) await agent('guard.check', { command: `touch ${action}` });
      await goTo(page, 'Agents');
      await page.getByRole('radio', { name: 'Budgets' }).click();
      await expectText(main, '5 / 5');
    },

    async 'the tray pauses every agent, and leads to the window to resume'() {
      await app.evaluate(({ Tray }) => {
        Tray.prototype.setContextMenu = (menu) => void (globalThis.trayMenu = menu);
      });
      await machine.asOwner(['work', 'hold', 'work-1', 'Seen', 'Needed']);
      const labels = () => app.evaluate(() => globalThis.trayMenu?.items.map(({ label }) => label) ?? []);
      await expect.poll(labels).toContain('Pause All Agents and Jobs');
      await app.evaluate(() =>
        globalThis.trayMenu.items.find(({ label }) => label.startsWith('Pause')).click(),
      );
      await expect.poll(labels).toContain('Agents Are Paused…');
      expect((await agent('agent.list', {})).allPaused).toBe(true);
      await machine.asOwner(['agent', 'resume']);
    },

    async "the clean-up's tabs stay apart at a phone's width, and a title wraps"() {
      const title = 'Send the customer an email when the refund of an order has been paid';
      await agent('node.create', { type: 'work', title, body: 'Two lines', priority: 0 });
      for (const type of ['resource', 'resource', 'procedure', 'work'] as const)
        await agent('node.create', { type, title: 'Staging', body: 'See work-90' });
      await agent('node.create', { type: 'rule', title: 'Tag releases', verification: 'Look' });
      await machine.asOwner(['gc', 'start']);
      await goTo(page, 'Clean-up');
      await page.getByRole('tab', { name: 'Summary' }).waitFor();
      await page.setViewportSize({ width: 375, height: 700 });
      const cut = await page
        .getByRole('tab')
        .evaluateAll(
          (tabs) =>
            tabs.filter((tab) =>
              [tab, ...tab.children].some((part) => part.scrollWidth > part.clientWidth + 1),
            ).length,
        );
      await goTo(page, 'Queue');
      const hidden = await page
        .getByText(title)
        .evaluate((text) => [text.scrollWidth - text.clientWidth, text.scrollHeight - text.clientHeight]);
      await page.setViewportSize({ width: 1280, height: 800 });
      expect([cut, ...hidden]).toEqual([0, 0, 0]);
    },

    async 'the succession form opens with the choice in force'() {
      await machine.asOwner(['succession', 'set', 'none']);
      await goTo(page, 'Vault');
      await page.getByRole('radio', { name: 'PIN and succession' }).click();
      await button(main, 'Choose again').click();
      expect(await dialog.getByRole('radio', { checked: true }).innerText()).toBe('It ends with me');
      await button(dialog, 'Cancel').click();
    },

    async 'numbers are read as Spanish writes them'() {
      await goTo(page, 'Settings');
      await page.getByRole('radio', { name: 'Español' }).click();
      await goTo(page, 'Agentes');
      await page.getByRole('radio', { name: 'Presupuestos' }).click();
      await main.getByRole('button', { name: /un presupuesto/ }).click();
      await dialog.getByRole('textbox', { name: 'Tokens' }).fill('500.000');
      await dialog.getByRole('textbox', { name: 'Dólares' }).fill('12.50');
      await button(dialog, 'Guardar').click();
      await expectText(dialog, 'Escribe un número');
      await dialog.getByRole('textbox', { name: 'Dólares' }).fill('12,50');
      await button(dialog, 'Guardar').click();
      await expect
        .poll(async () => (await agent('budget.list', {})).items[0]?.limit)
        .toMatchObject({ tokens: 500_000, usd: 12.5 });
    },
  });
}, 400_000);
