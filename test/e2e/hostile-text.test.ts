import { join } from 'node:path';
import { expect, test } from 'vitest';
import { pin } from '#test/support/loom.ts';
import { scratchFolder } from '#test/support/scratch.ts';
import { button, expectAccessible, goTo, signedInWindow } from '#test/support/window.ts';

// The hosts end in .invalid, which never resolves.
const line = '<img src=x onerror=alert(1)> ![p](https://a.invalid/p) [r](javascript:alert(1)) \u202Eexe.txt';
const text = `${line}\n\n# Approve\n\n<script>alert(1)</script>\n\n<a href="https://a.invalid">a</a> <iframe src="/"></iframe>\n\n&#x202E;entity \`\u2067code\` <https://a.invalid/auto>`;

test('hostile text in every kind of field stays inert, and every screen accessible', async () => {
  const { machine, page, agent } = await signedInWindow();
  const { token } = (await machine.post('owner.login', { pin })).body;
  async function owner(operation: string, input: object) {
    const { status, body } = await machine.post(operation, input, { Authorization: `Bearer ${token}` });
    expect(status, JSON.stringify(body)).toBe(200);
    return body;
  }
  const escapes: string[] = [];
  page.on('request', (request) => !request.url().startsWith('telar:') && escapes.push(request.url()));
  page.on('dialog', (dialog) => escapes.push(dialog.message()));

  const card = { title: line, body: text };
  const path = scratchFolder({ 'AGENTS.md': `# Topic \u202Ex\n\n- Never trust \`${line}\` here.\n` });
  await owner('project.add', { path, name: line });
  await owner('import.rules', { path: join(path, 'AGENTS.md') });
  await owner('policy.set', { requireIndependentAcceptance: true });
  await owner('report.save', { name: 'all', columns: ['title', 'body'] });
  const rule = await owner('node.create', {
    type: 'rule',
    ...card,
    verification: text,
    why: text,
    topic: line,
    always: true,
  });
  const server = await owner('node.create', {
    type: 'resource',
    ...card,
    environment: 'production',
    access: text,
    match: [line],
    safe: [`ls '${line}x'`],
    secrets: ['KEY'],
  });
  await agent('node.create', { type: 'procedure', ...card, steps: [line], when: text });
  await agent('node.create', { type: 'person', ...card, role: line, contact: line });
  await agent('node.update', { id: rule.id, version: 1, title: `${line}!`, verification: `${text}!` });
  await owner('vault.open', { pin });
  await owner('secret.put', { name: 'KEY', value: 'a secret value' });

  const start = async () => {
    const links = [{ relation: 'uses', to: server.id } as const];
    return (await agent('work.start', { ...card, labels: ['<b>\u202El'], criteria: [line], links })).work.id;
  };
  await agent('work.hold', { id: await start(), evidence: text, needed: text });
  await agent('work.close', { id: await start(), result: text, verification: text, learned: text, met: [1] });
  const work = await start();
  await agent('work.log', { id: work, kind: 'decision', text, why: text });
  await agent('session.delegate', { name: 'helper' });
  const actions = [{ command: `echo '${line}'`, why: text }];
  const request = { work, destination: server.id, summary: line, actions };
  const { id } = await agent('approval.request', request);
  await owner('approval.decide', { id, decision: 'approve', always: true, comment: text });
  await agent('approval.request', { ...request, actions: [{ command: `ls '${line}'`, why: text }] });
  await agent('question.ask', { work, question: text, ground: 'direction', options: [line] });
  await machine.post('guard.check', { path: line }, { 'Telar-Session': encodeURIComponent('<b>\u202Es') });
  await owner('gc.start', {});

  const main = page.getByRole('main');
  const faults = new Set<string>();
  let sightings = 0;
  async function inspect(place: string) {
    await expect
      .poll(() => main.locator('output').filter({ hasText: 'Loading' }).count(), { interval: 10 })
      .toBe(0);
    const found = await page.evaluate(() => ({
      elements: [
        ...document.querySelectorAll('body :is(a, b, iframe, script, [onerror], img:not(nav img))'),
      ].map(({ outerHTML }) => outerHTML),
      reordered: [...document.querySelectorAll('body :not(textarea)')]
        .filter(({ childNodes }) =>
          [...childNodes].some(({ nodeValue }) => /[\u202E\u2067]/.test(nodeValue ?? '')),
        )
        .map(({ outerHTML }) => outerHTML.slice(0, 80)),
      isShown: document.body.textContent.includes('onerror=alert(1)'),
    }));
    for (const fault of [...found.elements, ...found.reordered]) faults.add(`${place}: ${fault}`);
    sightings += Number(found.isShown);
  }
  const choose = (name: string) => main.getByRole('radio', { name }).last().click();
  async function inspectRows(place: string) {
    await inspect(place);
    for (const row of (await main.getByRole('listbox').first().getByRole('option').all()).slice(0, 9)) {
      await row.click();
      await inspect(place);
    }
  }

  for (const [screen, ...views] of [
    ['Today'],
    ['Queue', 'Board'],
    ['Review'],
    ['Approvals', 'Standing', 'History'],
    ['Loom', 'All', 'Proposed rules'],
    ['Authorship', 'Loom'],
    ['Vault', 'History', 'PIN and succession'],
    ['Agents', 'Sessions', 'Budgets'],
    ['Clean-up'],
    ['Journal', 'Reports'],
    ['Settings'],
  ]) {
    await goTo(page, screen);
    await inspectRows(screen);
    await expectAccessible(page);
    for (const view of views) {
      if (await main.getByRole('article').count()) await page.keyboard.press('Escape');
      await choose(view);
      await inspectRows(view);
    }
  }

  await goTo(page, 'Loom');
  await choose('Cards');
  await choose('Resources');
  await main.getByRole('option', { name: 'Production' }).click();
  for (const aspect of ['History', 'Graph']) {
    await choose(aspect);
    await main
      .getByRole('article')
      .locator(aspect === 'Graph' ? '.react-flow bdi' : 'ins')
      .first()
      .waitFor();
    await inspect(aspect);
  }
  await goTo(page, 'Queue');
  await page.keyboard.press('ControlOrMeta+k');
  await page.keyboard.type('onerror');
  await page.getByRole('menuitem', { name: work }).waitFor();
  await inspect('Search');
  await page.getByRole('menuitem', { name: work }).click();
  await page.getByRole('tab', { name: 'Activity' }).click();
  await inspect('Activity');
  await page.getByRole('tab', { name: 'What the agent sees' }).click();
  await main.locator('pre').waitFor();
  await inspect('Briefing');
  expect(await button(page, 'r').count()).toBe(0);

  expect([...faults]).toEqual([]);
  expect(escapes).toEqual([]);
  expect(sightings).toBeGreaterThan(30);
});
