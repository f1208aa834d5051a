import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from 'vitest';
import type { TestMachine } from './command.ts';

/** Agents that log without pause, each retrying with the same key until a core acknowledges. */
export async function startWriters({ post }: TestMachine, count: number) {
  let isRunning = true;
  const writers = await Promise.all(
    Array.from({ length: count }, async (_, index) => {
      const session = { 'Telar-Session': `writer-${index}` };
      const { work } = (await post('work.start', { title: `Work ${index}` }, session)).body;
      return { id: work.id, session, acknowledged: [] as string[] };
    }),
  );
  const running = writers.map(async ({ id, session, acknowledged }) => {
    for (let pending = false; pending || isRunning;) {
      const text = `line ${acknowledged.length}`;
      const answer = await post('work.log', { id, text }, { ...session, 'Idempotency-Key': text }).catch(
        () => undefined,
      );
      expect([undefined, 200, 503]).toContain(answer?.status);
      pending = answer?.status !== 200;
      if (pending) await sleep(20);
      else acknowledged.push(text);
    }
  });
  const total = () => writers.reduce((sum, { acknowledged }) => sum + acknowledged.length, 0);

  return {
    /** Resolves once that many more lines have been acknowledged. */
    async advance(lines: number) {
      const wanted = total() + lines;
      await expect.poll(total, { interval: 5 }).toBeGreaterThanOrEqual(wanted);
    },

    /** Stops them, and expects every line that was acknowledged to be there, once and in order. */
    async expectNothingLost() {
      isRunning = false;
      await Promise.all(running);
      for (const { id, acknowledged } of writers) {
        const stored: string[] = [];
        for (let cursor, more = true; more; more = cursor !== undefined) {
          const { body } = await post('work.history', { id, cursor, limit: 500 });
          stored.push(...body.items.filter(({ kind }) => kind === 'action').map(({ text }) => text));
          cursor = body.next;
        }
        expect(stored).toEqual(acknowledged);
      }
      expect((await post('audit.verify')).body.ok).toBe(true);
    },
  };
}
