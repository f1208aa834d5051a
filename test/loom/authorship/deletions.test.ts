import { expect, test } from 'vitest';
import { createWork, idsOf, openLoom } from '#test/support/loom.ts';

test.each([true, false])(
  "an agent's deletion is a change to read (reviewed before: %s)",
  async (isReviewed) => {
    const { owner, agent } = await openLoom();
    const id = await createWork(owner, { body: 'Back up the data first. Then migrate.' });
    if (isReviewed) await owner('review.mark', { id, version: 1 });
    await agent()('node.update', { id, version: 1, priority: 1 });
    expect(idsOf(await owner('review.queue'))).toEqual([]);

    await agent()('node.update', { id, version: 2, body: 'Then migrate.' });
    expect(idsOf(await owner('review.queue'))).toEqual([id]);
    expect((await owner('gc.scan')).counts).toEqual({ unreviewed: 1 });
    expect((await owner('authorship.text', { id })).fields[1].passages[0]).toEqual({
      text: 'Back up the data first. ',
      removed: true,
    });
    await owner('review.mark', { id, version: 3 });
    expect(idsOf(await owner('review.queue'))).toEqual([]);
  },
);
