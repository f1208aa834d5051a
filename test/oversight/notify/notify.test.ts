import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createWork, openLoom } from '#test/support/loom.ts';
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

/** A command that notes its message only once the test opens the gate. */
async function slowlyNotified() {
  const loom = await openLoom();
  const folder = scratchFolder({ heard: '' });
  const command = `cd '${folder}'; touch begun; until [ -e gate ]; do sleep 0.05; done; echo "$TELAR_MESSAGE" >> heard`;
  await loom.owner('notify.set', { command });
  return {
    loom,
    hasBegun: () => existsSync(join(folder, 'begun')),
    openGate: () => writeFileSync(join(folder, 'gate'), ''),
    heard: () => readFileSync(join(folder, 'heard'), 'utf8').split('\n').filter(Boolean),
  };
}

test('behind a slow command notifications queue, and a flood is summed up: none is dropped', async () => {
  const { loom, openGate, heard } = await slowlyNotified();
  for (let count = 0; count < 30; count++) {
    const id = await createWork(loom.owner);
    await loom.agent()('work.hold', { id, evidence: 'Stuck', needed: 'Help' });
  }
  openGate();
  const announced = () =>
    heard().reduce((sum, line) => sum + 1 + Number(/(\d+) more/.exec(line)?.[1] ?? 0), 0);
  await expect.poll(announced).toBe(30);
  expect(heard()).toHaveLength(14);
});

test('a notification that a stop cut short is sent by the next core, and then forgotten', async () => {
  const { loom, hasBegun, openGate, heard } = await slowlyNotified();
  await loom.agent()('work.hold', { id: await createWork(loom.owner), evidence: 'Stuck', needed: 'Help' });
  await expect.poll(hasBegun).toBe(true);
  await loom.restart();
  openGate();
  // The first core's command outlives it, so the message comes from both.
  await expect.poll(heard).toEqual(['work-1 waits for you: hold.', 'work-1 waits for you: hold.']);
  await expect.poll(() => loom.store.connection.prepare('select * from background_jobs').all()).toEqual([]);
});
