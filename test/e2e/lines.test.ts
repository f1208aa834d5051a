import { expect, test } from 'vitest';
import { numbered } from '#test/code/workplace.ts';
import { button, expectAccessible, expectText } from '#test/support/window.ts';
import { linesIn, press, windowOnRepository } from './workplace.ts';

test('the owner goes from Today down the map to a line, learns why it is there, and marks only what was read', async () => {
  const { page, agent, owner, working } = await windowOnRepository({
    'src/pay/old.js': numbered(3, '// old'),
  });
  const [main, reader] = [page.getByRole('main'), page.getByRole('article')];
  const work = await working('Add <b>refunds</b>', undefined, { body: 'Never pay twice.' });
  await work.replace('src/pay/old.js', '// old 2\n', 'refund();\nlog();\n');
  await work.write('docs/notes.md', numbered(800));
  await work.call('work.log', {
    id: work.id,
    kind: 'decision',
    text: 'Key it by order.',
    why: 'Banks retry.',
  });
  owner.replace('src/pay/old.js', '// old 3\n', '// mine\n');
  await work.finish();

  await button(main, '802 unread lines').click();
  await expectText(
    main,
    /Read next[^]*notes\.md[^]*old\.js[^]*By folder and file[^]*By host[^]*Other agents/,
  );
  await expectAccessible(page);
  for (const name of [/^src/, /^pay/, /^old\.js/]) await main.getByRole('button', { name }).click();
  await expect.poll(() => linesIn(reader)).toEqual(['// old 1', 'refund();', 'log();', '// mine']);
  const authors = () =>
    reader
      .locator('[data-column-number]')
      .evaluateAll((rows) => rows.map((row) => row.getAttribute('data-author')));
  expect(await authors()).toEqual(['Unknown', 'AI, unread · Add <b>refunds</b>', '', 'Human']);

  await press(page, 'n');
  await expectText(
    reader,
    /Line 2[^]*nobody has read it[^]*Never pay twice[^]*Key it by order\. Banks retry/,
  );
  await expectAccessible(page);
  await press(page, 'ArrowUp');
  await expectText(reader, /Line 1\s+Telar did not see who wrote it[^]*First/);

  const later = await working('Log more');
  await later.replace('src/pay/old.js', 'log();', 'log(all);');
  await press(page, 'r');
  await expectText(reader, 'has changed since you opened it');
  expect(await agent('stats.code', {})).toMatchObject({ aiReviewed: 0 });
  await button(reader, 'Show the latest').click();
  await expect.poll(() => linesIn(reader)).toContain('log(all);');
  await press(page, 'r');
  await expect.poll(() => agent('stats.code', {})).toMatchObject({ aiReviewed: 2, aiUnreviewed: 800 });

  await expectText(reader, 'docs/notes.md');
  await expect.poll(() => linesIn(reader)).toContain('line 1');
  await reader.getByRole('region', { name: 'The lines of the file' }).press('End');
  await reader.locator('[data-line="800"][data-share=aiUnreviewed]').waitFor();
  await press(page, 'r');
  await expectText(main, 'No code is unread');
  await main.getByRole('button', { name: /^old\.js/ }).click();
  await button(reader, 'Mark as unread').click();
  await expect.poll(authors).toContain('AI, unread · Log more');
});
