import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openLoom } from '#test/support/loom.ts';
import { scratchFolder } from '#test/support/scratch.ts';

test("the owner's command runs for what waits, with ids and none of the agent's words", async () => {
  const { owner, agent } = await openLoom();
  const file = join(scratchFolder({ heard: '' }), 'heard');
  await owner('notify.set', { command: `echo "$TELAR_KIND: $TELAR_MESSAGE" >> '${file}'` });
  const { work } = await agent()('work.start', { title: '$(echo injected)' });
  await agent()('question.ask', { work: work.id, question: '`echo injected`', ground: 'direction' });
  await expect
    .poll(() => readFileSync(file, 'utf8'))
    .toBe('question: question-1, for work-1, waits for you.\n');
});
