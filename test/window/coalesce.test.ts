import { expect, onTestFinished, test, vi } from 'vitest';
import { coalesce } from '#shared/coalesce.ts';

test('the first trigger runs at once, and a burst after it costs one more run', async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  let runs = 0;
  const trigger = coalesce(40, async () => {
    runs++;
  });

  for (let count = 0; count < 100; count++) trigger();
  expect(runs).toBe(1);
  await vi.runAllTimersAsync();
  expect(runs).toBe(2);
  trigger();
  expect(runs).toBe(3);
});
