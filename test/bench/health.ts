import { setTimeout as sleep } from 'node:timers/promises';
import { limits } from '#shared/limits.ts';
import { seededRandom } from './backlog.ts';
import { medians } from './measures.ts';
import type { Subject } from './subject.ts';

export function scans(subjects: Subject[]) {
  return medians(
    subjects.map(
      ({ call }) =>
        () =>
          call('gc.scan'),
    ),
    3,
  );
}

export async function longestWaitDuringScan({ call }: Subject) {
  const scan = call('gc.scan').then(() => 'done');
  let longest = 0;
  while ((await Promise.race([scan, sleep(20)])) !== 'done') {
    const asked = performance.now();
    await call('work.ready');
    longest = Math.max(longest, performance.now() - asked);
  }
  return longest;
}

/** The longest text that a card holds. Its few words recur everywhere, which is the worst case for a diff. */
function prose(seed: number) {
  const random = seededRandom(seed);
  const word = () => `${(1000 + random(500)).toString(36)}${random(12) === 0 ? '. ' : ' '}`;
  return Array.from({ length: limits.textBytes / 3 }, word)
    .join('')
    .slice(0, limits.textBytes);
}

/** The whole call that replaces such a text with another, of which attribution is one part. */
export async function wholeRewrite({ call }: Subject) {
  const rounds = 5;
  const texts = Array.from({ length: rounds + 1 }, (_, n) => prose(n + 1));
  let node = await call('node.create', { type: 'procedure', title: 'A long text', body: texts.pop() });
  const rewrite = async () => {
    node = await call('node.update', { id: node.id, version: node.version, body: texts.pop() });
  };
  return (await medians([rewrite], rounds))[0];
}
