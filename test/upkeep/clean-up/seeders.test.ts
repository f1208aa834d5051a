import { expect, test } from 'vitest';
import { done, openLoom } from '#test/support/loom.ts';

/** The same ten rules, as each of two agents happened to word them. */
const twins = [
  ['Never commit secrets to the repository', 'never commit SECRETS to the repository!'],
  ['Run the whole test suite before you push', 'Always run the whole test suite before you push.'],
  [
    'Toda migración lleva una copia de seguridad previa',
    'Toda migracion lleva una copia de seguridad previa',
  ],
  ['Do not force-push to a shared branch', "Don't force push to shared branches"],
  [
    'Every public endpoint validates its input against a schema',
    'Every public endpoint validates its payload against a schema',
  ],
  ['Store money as integer cents', 'Store money as integer cents, everywhere'],
  ['Logs must not contain personal data', 'Logs should never contain personal data'],
  [
    'Pin the version of each dependency in the lock file',
    'Pin the exact version of every dependency in the lock file',
  ],
  ['Deploy to production only from the main branch', 'Only deploy to production from the main branch'],
  ['Dates are stored in UTC', 'Dates are stored in UTC.'],
];

const others = `Write commit subjects in the imperative|Keep pull requests under four hundred lines
|Name tests after the behaviour they check|Retry network calls with backoff|Give each queue a dead letter topic
|Feature flags expire within a quarter|Prefer composition to inheritance|Every table has a primary key
|Images carry alternative text|Translate each string that users see|Cache keys include the tenant
|Background jobs are idempotent|Rotate access keys twice a year|Run the linter before you commit
|Document breaking changes in the changelog|Errors name their cause and a way out|Delete dead code
|Passwords are hashed with a slow function|Paginate each list endpoint|Alerts link to a runbook
|Containers run as an unprivileged user|Review generated SQL by hand|Timeouts are set on every request
|Dates are shown in the local zone|Never deploy on a Friday evening|Webhooks verify their signature
|Test data uses invented names|Uploads are scanned for malware|Keep the build under ten minutes
|Refunds need a second approver|Staging mirrors production settings|Metrics have units in their names
|Sessions end after a day of silence`
  .split('|')
  .map((title) => title.trim());

test('the night of the two seeders', async () => {
  const { owner, agent } = await openLoom();
  const seeders = await Promise.all(
    ['strong', 'cheap'].map(async (name) => {
      const call = agent(name);
      const { work } = await call('work.start', {
        title: `Seed rules as ${name}`,
        body: `From the ${name} notes`,
      });
      return { name, call, work: work.id };
    }),
  );
  const seeded = await Promise.all(
    seeders.map(async ({ name, call, work }, side) => {
      const own = others.filter((_, index) => index % 2 === side);
      const titles =
        side === 0
          ? [...twins.map(([first]) => first), ...own]
          : [...own, ...twins.map(([, second]) => second)];
      const rules = [];
      for (const [index, title] of titles.entries()) {
        const rule = await call('node.create', {
          type: 'rule',
          title,
          why: `Seen by ${name} in case ${index}`,
          verification: `Ask ${name}`,
        });
        await call('link.add', { from: work, relation: 'governed_by', to: rule.id });
        rules.push({ ...rule, work });
      }
      return rules;
    }),
  );
  const [strong, cheap] = seeders;
  expect(seeded.flat()).toHaveLength(53);

  // The second sees whose rules its own resemble, and tells the first through its work.
  expect(seeded[1].at(-1).similar).toMatchObject([{ author: 'strong' }]);
  await cheap.call('work.log', { id: strong.work, kind: 'note', text: 'Stop seeding: we overlap' });
  expect((await strong.call('work.log', { id: strong.work, text: 'Seeded' })).notices).toMatchObject([
    { author: 'cheap' },
  ]);
  for (const { call, work } of seeders) await call('work.close', { id: work, ...done });

  expect((await cheap.call('gc.scan')).counts.duplicate).toBe(10);
  await owner('gc.start');
  const { findings } = await owner('gc.apply', { kind: 'duplicate' });
  expect(findings.map(({ state }) => state)).toEqual(Array(10).fill('applied'));
  const run = await owner('gc.finish');

  const rules = async (status) => (await owner('node.list', { type: 'rule', status, limit: 100 })).items;
  expect(await rules('active')).toHaveLength(43);
  expect(await rules('retired')).toHaveLength(10);
  for (const { id, title, why, verification, work } of seeded.flat()) {
    const { status, replacedBy } = await owner('node.get', { id });
    expect(replacedBy !== undefined).toBe(status === 'retired');
    const survivor = await owner('node.get', { id: replacedBy ?? id });
    expect(`${survivor.title}\n${survivor.body}`).toContain(title);
    expect(survivor.why).toContain(why);
    expect(survivor.verification).toContain(verification);
    expect(survivor.links).toContainEqual({ from: work, relation: 'governed_by', to: survivor.id });
  }
  expect((await owner('stats.authorship')).human).toBe(0);

  const record = await owner('node.get', { id: run.work });
  expect(record).toMatchObject({ status: 'closed', result: 'Applied 10, kept 0, skipped 0.' });
  expect(record.body).toContain('| Findings: duplicate | 10 | 0 |');
  const log = await owner('work.history', { id: run.work });
  expect(log.items.filter(({ text }) => text.startsWith('Merged rule-'))).toHaveLength(10);
});
