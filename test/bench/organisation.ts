import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { medians } from './measures.ts';
import { post, signIn, type Subject } from './subject.ts';

const history = 5000;

/** A check of a write by a plain session, and by one five delegations deep with a profile and budgets at each level. */
export async function organisedGuard(subject: Subject) {
  const { url, call, project } = subject;
  const owner = await signIn(subject);
  const path = join(project, '..', 'organised');
  mkdirSync(path);
  const profiles = { backend: { authority: ['Change the API'], paths: ['src/**'] } };
  writeFileSync(join(path, 'telar.json'), JSON.stringify({ profiles }));
  await owner('project.add', { path });

  const budget = { actions: 1e9, minutes: 1e6 };
  const as = (token) => (operation, input) =>
    post(
      `${url}/v1/${operation}`,
      { Authorization: `Bearer ${token}`, 'Telar-Cwd': encodeURIComponent(path) },
      input,
    );
  let delegate = (operation, input) => call(operation, input, 'root');
  for (let depth = 1; depth <= 5; depth++) {
    const terms = {
      name: `depth-${depth}`,
      profile: depth > 1 ? 'backend' : undefined,
      paths: ['src/**'],
      budget,
    };
    delegate = as((await delegate('session.delegate', terms)).token);
  }
  const plain = (operation, input) => call(operation, input, 'plain');

  const checks = [];
  for (const caller of [plain, delegate]) {
    await caller('work.start', { title: 'Measured' });
    checks.push(async () => {
      if (!(await caller('guard.check', { path: 'src/b.ts' })).allow) throw new Error('The guard refused.');
    });
  }
  // The plain case has no budget at all, so the owner's comes and goes between rounds.
  const rounds = [[], []];
  await owner('budget.set', { period: 'day', ...budget });
  for (let made = 0; made < history; made++) await checks[1]();
  for (let round = 0; round < 5; round++) {
    for (const [position, check] of checks.entries()) {
      await owner('budget.set', { period: 'day', ...(position === 1 && budget) });
      rounds[position].push(...(await medians([check], 101)));
    }
  }
  await owner('budget.set', { period: 'day' });
  return rounds.map((times) => times.sort((a, b) => a - b)[2]);
}
