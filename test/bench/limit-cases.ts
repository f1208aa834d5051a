import { randomBytes } from 'node:crypto';
import { limits } from '#shared/limits.ts';
import { backlog } from './backlog.ts';
import type { signIn, Subject } from './subject.ts';

export interface Bench extends Subject {
  owner: Awaited<ReturnType<typeof signIn>>;
  /** A word that no earlier round has used. */
  unique: () => string;
  file: (path: string, content: string) => string;
}

interface Case {
  name: string;
  /** Default: the most entries that a list may have. */
  size?: number;
  /** It is too slow at full size to repeat. */
  once?: boolean;
  /** The call is made to another loom, which holds nothing yet. */
  inNewLoom?: boolean;
  /** Sets the scene, and gives the call that is timed. */
  prepare(bench: Bench, count: number): Promise<(called: Bench) => Promise<unknown>>;
}

const times = <Item>(count: number, make: (n: number) => Item) =>
  Array.from({ length: count }, (_, n) => make(n));
const jsonLines = (items: object[]) => items.map((item) => JSON.stringify(item)).join('\n');
const refused = (call: Promise<unknown>, code: string) =>
  call.then(
    () => Promise.reject(new Error(`It should have failed with ${code}.`)),
    (error) => (error.message.includes(code) ? undefined : Promise.reject(error)),
  );

/** A subtree and a file of items have no limit of their own, and are measured at this size. */
const many = 5000;

async function holding({ call, unique }: Bench, card = {}) {
  const session = unique();
  const { id } = (await call('work.start', { title: 'Work', ...card }, session)).work;
  return { id, as: (operation: string, input = {}) => call(operation, input, session) };
}

/** One parent with `count` children, each of which waits for the one before if `chained`. */
async function family({ call, file, unique }: Bench, count: number, chained = false) {
  const prefix = unique();
  const items = times(count + 1, (n) => ({
    id: `${prefix}-${n}`,
    title: `${prefix}x${n}y`,
    status: 'open',
    dependencies: [
      ...(n > 0 ? [{ depends_on_id: `${prefix}-0`, type: 'parent-child' }] : []),
      ...(chained && n > 1 ? [{ depends_on_id: `${prefix}-${n - 1}`, type: 'blocks' }] : []),
    ],
  }));
  await call('import.beads', { path: file(`${prefix}.jsonl`, jsonLines(items)) });
  const idOf = async (n: number) => (await call('node.search', { query: `${prefix}x${n}y` })).items[0].id;
  return { parent: await idOf(0), first: await idOf(1), last: await idOf(count) };
}

async function proposedRules({ call, file, unique, owner }: Bench, count: number) {
  const word = unique();
  await call('import.rules', {
    path: file(`${word}.md`, times(count, (n) => `- Never deploy service ${word}s${n} by hand.\n`).join('')),
  });
  return (await owner('rule.proposed', { limit: count })).items.map(({ id }) => id);
}

async function batch(bench: Bench, count: number) {
  const { id: work, as } = await holding(bench);
  const actions = times(count, (n) => ({ command: `git push --force origin b${n}`, why: 'Rebased' }));
  return {
    as,
    request: () => as('approval.request', { work, destination: 'resource-1', summary: 'Push', actions }),
  };
}

async function findings({ call, owner, unique }: Bench, count: number) {
  await call('work.plan', {
    title: unique(),
    body: 'A plan',
    children: times(count, () => ({ title: `${unique()} ${unique()}` })),
  });
  const { id: run } = await owner('gc.start');
  return (await owner('gc.findings', { run, kind: 'incomplete', limit: count })).items.map(({ id }) => id);
}

async function stockedUpTo({ call, file, owner, unique }: Bench, total: number) {
  const { pending, blocked, closed } = (await owner('stats.today')).work;
  const count = total - pending - blocked - closed;
  if (count <= 0) return;
  const prefix = unique();
  await call('import.beads', {
    path: file(
      `${prefix}.jsonl`,
      jsonLines(backlog(count))
        .replaceAll('"b-', `"${prefix}-`)
        .replaceAll('"title":"', `"title":"${prefix} `),
    ),
  });
}

const noise = (length: number) => randomBytes(length).toString('base64').slice(0, length);

const secrets = {
  'of one line': noise,
  'of many lines': (bytes: number) => times(Math.floor(bytes / 65), () => noise(64)).join('\n'),
};

export const cases: Case[] = [
  {
    name: 'Create a card with every list full',
    async prepare({ call, unique }, count) {
      const { children } = await call('work.plan', {
        title: 'Blockers',
        children: times(count, () => ({ title: unique() })),
      });
      const links = children.map(({ id }) => ({ relation: 'blocked_by', to: id }));
      const lists = {
        labels: times(count, (n) => `l${n}`),
        criteria: times(count, (n) => `It does ${n}`),
        paths: times(count, (n) => `p${n}/**`),
      };
      return () => call('node.create', { type: 'work', title: unique(), ...lists, links });
    },
  },
  {
    name: 'Replace every step of a procedure',
    async prepare({ call, unique }, count) {
      const steps = () => times(count, () => `Run the step called ${unique()}`);
      const { id } = await call('node.create', { type: 'procedure', title: unique(), steps: steps() });
      return () => call('node.update', { id, version: 1, steps: steps() });
    },
  },
  {
    name: 'Plan, with parts that wait for the 20 before them',
    async prepare({ call, unique }, count) {
      const children = times(count, (n) => ({
        title: unique(),
        after: times(Math.min(n, 20), (back) => n - back),
      }));
      return () => call('work.plan', { title: 'Plan', children });
    },
  },
  {
    name: 'Plan, with parts that wait for all before them (links)',
    size: limits.planOrderings,
    async prepare({ call, unique }, links) {
      const children = times(Math.floor(Math.sqrt(2 * links)), (n) => ({
        title: unique(),
        after: times(n, (each) => each + 1),
      }));
      return () => call('work.plan', { title: 'Plan', children });
    },
  },
  {
    name: 'Claim paths beside a claim with as many',
    async prepare(bench, count) {
      const paths = (word: string) =>
        times(count, (n) => (n % 2 ? `lib/**/${word}${n}.ts` : `src/${word}/${n}/**`));
      const other = await holding(bench, { paths: paths(bench.unique()) });
      return async () => {
        const own = await holding(bench, { paths: paths(bench.unique()) });
        for (const { id, as } of [own, other]) await as('work.release', { id });
      };
    },
  },
  {
    name: 'Claim, when all ready work overlaps a claim',
    size: many,
    async prepare(bench, count) {
      const { call, owner, unique } = bench;
      // Each round adds to the last. Cancelling that one's work would leave a background job running through this one.
      const { pending, open } = (await owner('stats.today')).work;
      if (open === 0) {
        for (const { id } of (await owner('work.ready')).items)
          await owner('work.cancel', { id, reason: 'Over' });
        await holding(bench, { title: 'Held', paths: ['src/**'] });
      }
      for (let left = count - pending; left > 0; left -= 500)
        await call('work.plan', {
          title: 'Plan',
          priority: 0,
          children: times(500, (n) => ({ title: unique(), priority: 1, paths: [`src/${n}.ts`] })),
        });
      return () => refused(call('work.claim', {}, unique()), 'overlaps');
    },
  },
  {
    name: 'Tick criteria and close',
    async prepare(bench, count) {
      const { id, as } = await holding(bench, { criteria: times(count, (n) => `It does ${n}`) });
      const met = times(count, (n) => n + 1);
      return () =>
        as('work.tick', { id, met }).then(() =>
          as('work.close', { id, met, result: 'Done', verification: 'Look' }),
        );
    },
  },
  {
    name: 'Hold a parent, and resume it',
    size: many,
    once: true,
    async prepare(bench, count) {
      const { parent: id } = await family(bench, count);
      return () =>
        bench
          .owner('work.hold', { id, evidence: 'Wait', needed: 'Time' })
          .then(() => bench.owner('work.resume', { id }));
    },
  },
  {
    name: 'Cancel a parent',
    size: many,
    once: true,
    async prepare(bench, count) {
      const { parent: id } = await family(bench, count);
      return () => bench.owner('work.cancel', { id, reason: 'No' });
    },
  },
  {
    name: 'Move a parent to every project',
    size: many,
    once: true,
    async prepare(bench, count) {
      const { parent: id } = await family(bench, count);
      const { version } = await bench.owner('node.get', { id });
      return () => bench.owner('node.update', { id, version, project: null });
    },
  },
  {
    name: 'Close a loop',
    size: many,
    once: true,
    async prepare(bench, count) {
      const { first, last } = await family(bench, count, true);
      return () =>
        refused(bench.call('link.add', { from: first, relation: 'blocked_by', to: last }), 'cycle');
    },
  },
  {
    name: 'Check a write to many files',
    size: 2000,
    async prepare(bench, count) {
      await holding(bench, { paths: times(500, (n) => `${bench.unique()}/${n}/**`) });
      const { as } = await holding(bench);
      const folder = bench.unique();
      return () => as('guard.check', { paths: times(count, (n) => `${folder}/${n}.ts`) });
    },
  },
  { name: 'Request a batch', prepare: async (bench, count) => (await batch(bench, count)).request },
  {
    name: 'Approve a batch, and use one command',
    async prepare(bench, count) {
      const { as, request } = await batch(bench, count);
      const { id } = await request();
      await as('context.get', { id: (await as('core.status')).work });
      return () =>
        bench
          .owner('approval.decide', { id, decision: 'approve' })
          .then(() => as('guard.check', { command: 'git push --force origin b1' }));
    },
  },
  {
    name: 'Ask a question with options',
    async prepare(bench, count) {
      const { id: work, as } = await holding(bench);
      return () =>
        as('question.ask', {
          work,
          question: 'Which?',
          ground: 'direction',
          options: times(count, (n) => `Option ${n}`),
        });
    },
  },
  {
    name: 'Set private files, and check a search',
    async prepare(bench, count) {
      const { as } = await holding(bench);
      const globs = times(count, () => `*.${bench.unique()}`);
      return () =>
        bench
          .owner('policy.set', { private: globs })
          .then(() => as('guard.check', { command: 'grep -r word .' }));
    },
  },
  {
    name: 'Delegate with paths and secrets',
    async prepare(bench, count) {
      const { as } = await holding(bench);
      return () =>
        as('session.delegate', {
          name: 'part',
          paths: times(count, (n) => `p${n}/**`),
          secrets: times(count, (n) => `S${n}`),
        });
    },
  },
  {
    name: 'Record the results of checks',
    async prepare(bench, count) {
      const { id, as } = await holding(bench);
      return () =>
        as('check.record', {
          id,
          results: times(count, (n) => ({ rule: `rule-${n}`, command: 'true', exitCode: 0, output: 'ok' })),
        });
    },
  },
  {
    name: 'Accept proposed rules',
    async prepare(bench, count) {
      const ids = await proposedRules(bench, count);
      return () => bench.owner('rule.accept', { ids, verification: 'Look' });
    },
  },
  {
    name: 'Reject proposed rules',
    async prepare(bench, count) {
      const ids = await proposedRules(bench, count);
      return () => bench.owner('rule.reject', { ids });
    },
  },
  {
    name: 'Keep findings of a clean-up',
    async prepare(bench, count) {
      const ids = await findings(bench, count);
      return () => bench.owner('gc.keep', { ids });
    },
  },
  {
    name: 'Apply findings of a clean-up',
    async prepare(bench, count) {
      const ids = await findings(bench, count);
      return () => bench.owner('gc.apply', { ids });
    },
  },
  {
    name: 'Import a .env (values)',
    size: limits.envFileLines,
    once: true,
    async prepare({ owner, file, unique }, count) {
      const word = unique();
      const path = file(
        `${word}.env`,
        times(count, (n) => `${word}_TOKEN_${n}=${word}x${n}-9fK2mQ7vLp4Zr8Tw`).join('\n'),
      );
      return () => owner('secret.import', { path });
    },
  },
  {
    name: 'Import one item (comments)',
    size: 20_000,
    once: true,
    async prepare({ call, file, unique }, count) {
      const id = unique();
      const comments = times(count, (n) => ({
        id: n,
        author: 'a',
        text: `Comment number ${n}`,
        created_at: '2026-01-01T00:00:00Z',
      }));
      const path = file(`${id}.jsonl`, jsonLines([{ id: `${id}-1`, title: id, status: 'open', comments }]));
      return () => call('import.beads', { path });
    },
  },
  {
    name: 'Import GitHub issues',
    size: many,
    once: true,
    async prepare({ call, file, unique }, count) {
      const name = unique();
      const issues = backlog(count).map(({ title, description }, n) => ({
        number: n + 1,
        title: `${name} ${title}`,
        body: description,
        state: 'OPEN',
        url: `https://github.com/a/${name}/issues/${n + 1}`,
      }));
      const path = file(`${name}.json`, JSON.stringify(issues));
      return () => call('import.github', { path });
    },
  },
  {
    name: 'Import Backlog.md tasks',
    size: many,
    once: true,
    async prepare({ call, file, unique, project }, count) {
      const name = unique();
      for (const [n, { title, description }] of backlog(count).entries())
        file(
          `${name}/tasks/${name}-${n + 1}.md`,
          `---\nid: ${name}-${n + 1}\ntitle: ${name} ${title}\nstatus: To Do\n---\n\n## Description\n\n${description}\n`,
        );
      return () => call('import.backlog', { path: `${project}/${name}` });
    },
  },
  {
    name: 'Find rules in a document (bytes)',
    size: limits.documentBytes - 100,
    once: true,
    async prepare({ call, file, unique }, bytes) {
      const word = unique();
      const paragraph = (n: number) =>
        `Never deploy service ${word}s${n} by hand.\n\n${'The service takes orders and passes them on. '.repeat(10)}\n\n`;
      const path = file(`${word}.md`, times(Math.floor(bytes / 500), paragraph).join(''));
      return () => call('import.rules', { path });
    },
  },
  ...Object.entries(secrets).map(([shape, secretOf]): Case => ({
    name: `Store and redact a secret ${shape} (bytes)`,
    size: limits.textBytes - 1000,
    async prepare({ call, owner, unique }, bytes) {
      const [name, value] = [`KEY_${unique()}`, secretOf(bytes)];
      await call('node.create', { type: 'work', title: 'Leaked', body: value });
      return () => owner('secret.put', { name, value }).then(() => owner('secret.redact', { name }));
    },
  })),
  {
    name: "Redact a session's name (journal entries)",
    size: 10 * many,
    once: true,
    async prepare(bench, count) {
      const value = `leaked-${bench.unique()}-9fK2mQ7vLp`;
      await bench.call('work.start', { title: 'Work' }, value);
      const { id, as } = await holding(bench);
      for (let left = count; left > 0; left -= 50)
        await Promise.all(times(50, () => as('work.log', { id, text: 'Going on' })));
      return () => bench.owner('vault.redact', { value });
    },
  },
  {
    name: 'Import an export (cards)',
    size: 2 * many,
    once: true,
    inNewLoom: true,
    async prepare(bench, count) {
      await stockedUpTo(bench, count);
      const { path } = await bench.owner('export.create', {
        path: `${bench.project}/${bench.unique()}.jsonl`,
      });
      return ({ owner }) => owner('import.telar', { path });
    },
  },
  {
    name: 'Back up and export (cards)',
    size: 2 * many,
    once: true,
    async prepare(bench, count) {
      await stockedUpTo(bench, count);
      return () =>
        bench
          .owner('backup.create')
          .then(() => bench.owner('export.create', { path: `${bench.project}/${bench.unique()}.jsonl` }));
    },
  },
];
