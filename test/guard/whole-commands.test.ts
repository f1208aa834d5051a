import { symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { key, pin } from '#test/support/loom.ts';
import { git, scratchFolder, scratchRepository } from '#test/support/scratch.ts';
import { openShop, refusals } from './shop.ts';

const backup = 'ssh db.shop.test make-backup';
const drop = 'ssh db.shop.test drop-old';
const refused = ['approval_required'];

async function onProduction() {
  const shop = await openShop();
  const messageFor = async (command: string) =>
    (await shop.agent('guard.check', { command })).reasons[0]?.message;
  return { ...shop, ...(await shop.startOnProduction()), messageFor };
}

test.each([{}, { always: true }])('only the command as approved passes (%o)', async (terms) => {
  const { ask, approve, messageFor } = await onProduction();
  await approve(
    [`${backup} && ${drop}`, `test -f done && ssh db.shop.test a`, `[[ -f done ]] && ssh db.shop.test b`],
    terms,
  );
  for (const command of [
    drop,
    backup,
    `${backup}; ${drop}`,
    `${backup} || ${drop}`,
    `${backup} & ${drop}`,
    `${drop} && ${backup}`,
    `! ${backup} && ${drop}`,
    `true || ${backup} && ${drop}`,
    `${backup} | tail && ${drop}`,
    `${backup} || true && ${drop}`,
    `if false; then ${backup}; fi && ${drop}`,
    'ssh db.shop.test a',
    'ssh db.shop.test b',
    '[[ -f other ]] && ssh db.shop.test b',
  ])
    expect(await ask(command), command).toEqual(refused);
  expect(await messageFor(drop)).toContain(`is for \`${backup} && ${drop}\`, as a whole`);
  expect(await ask(`cd . && bash -c '${backup}  &&  ${drop} 2>&1 | tail'`)).toEqual([]);
  expect(await ask('[[ -f done ]] && ssh db.shop.test b')).toEqual([]);
});

test('commands that were approved one by one may share a line, and each is used once', async () => {
  const { ask, approve } = await onProduction();
  await approve([backup, drop]);
  expect(await ask(`echo start; ${backup} && ${drop} | tee log`)).toEqual([]);
  expect([await ask(backup), await ask(drop)]).toEqual([refused, refused]);
});

test('a `telar run` that is part of a command runs only after the hook has seen the whole', async () => {
  const { ask, approve, agent } = await onProduction();
  const line = `${backup} && telar run -- ${drop}`;
  const run = { argv: drop.split(' ') };
  await approve([line]);
  expect((await agent.fails('command.begin', run)).code).toBe('approval_required');
  expect([await ask(line), await ask(line)]).toEqual([[], refused]);
  await agent('command.begin', run);
  expect((await agent.fails('command.begin', run)).code).toBe('approval_required');
});

test('the secrets are part of what was approved', async () => {
  const { loom, agent, approve, database } = await onProduction();
  await loom.owner('vault.open', { pin });
  for (const name of ['A', 'B'])
    await loom.owner('secret.put', { name, value: `the value of ${name}, long enough`, resource: database });
  await approve(['telar run --secret A -- ./nightly', './plain'], { always: true });
  for (const [program, secrets] of [
    ['./nightly', ['B']],
    ['./nightly', ['A', 'B']],
    ['./plain', ['A']],
  ] as const)
    expect((await agent.fails('command.begin', { argv: [program], secrets })).code).toBe('approval_required');
  const borrowed = { name: 'B', command: 'telar run --secret A -- ./nightly' };
  expect((await agent.fails('secret.get', borrowed)).code).toBe('approval_required');
  expect(
    Object.keys((await agent('command.begin', { argv: ['./nightly'], secrets: ['A'] })).secrets),
  ).toEqual(['A']);
});

test('an approval is bound to the commit and to what is uncommitted, and a standing one is not', async () => {
  const { ask, approve, folder, messageFor } = await onProduction();
  const edit = (file: string, text: string) => writeFileSync(join(folder, file), text);
  expect(await approve(['./deploy.sh'])).toMatchObject({
    commit: git(folder, 'rev-parse', 'HEAD'),
    clean: true,
  });
  expect(await ask('git commit --allow-empty -m x && ./deploy.sh')).toEqual(refused);
  edit('new.ts', '');
  expect(await messageFor('./deploy.sh')).toContain('the commit or the files have changed');
  git(folder, 'add', '.');
  git(folder, 'commit', '-m', 'Something else');
  expect(await ask('./deploy.sh')).toEqual(refused);

  edit('api/a.ts', 'one');
  expect(await approve([`${backup} > dump.sql`, './deploy.sh'])).toMatchObject({ clean: false });
  edit('api/a.ts', 'two');
  expect(await ask('./deploy.sh')).toEqual(refused);
  edit('api/a.ts', 'one');
  edit('dump.sql', 'what the first command wrote');
  expect(await ask('./deploy.sh')).toEqual([]);

  await approve(['./deploy.sh'], { always: true });
  git(folder, 'commit', '-am', 'Later');
  expect(await ask('./deploy.sh')).toEqual([]);
});

test('a forced push is bound to its commit too', async () => {
  const { agent, ask, loom, folder, start } = await openShop();
  const actions = [{ command: 'git push --force', why: 'Rebased' }];
  const { id } = await agent('approval.request', {
    work: await start(),
    destination: 'resource-1',
    summary: 'Push',
    actions,
  });
  await loom.owner('approval.decide', { id, decision: 'approve' });
  git(folder, 'commit', '--allow-empty', '-m', 'Something else');
  expect(await ask('git push --force')).toEqual(refused);
});

test('production is production from every project, even one that only observes', async () => {
  const { loom, folder } = await openShop();
  const blog = scratchRepository({ 'deploy.sh': 'echo blog' });
  const { id: project } = await loom.owner('project.add', { path: blog });
  await loom.owner('node.create', {
    type: 'resource',
    project: 'project-1',
    title: 'Shop',
    environment: 'production',
    hosts: ['shop.test'],
    match: ['api/a.ts', 'fly deploy'],
    secrets: ['SHOP'],
  });
  await loom.owner('node.update', { id: 'resource-2', version: 1, project: 'project-1' });
  const [b, nowhere] = [loom.agent('b', blog), loom.agent('c', scratchFolder())];
  for (const agent of [b, nowhere]) {
    await agent('work.start', { title: 'Elsewhere' });
    for (const command of [
      'ssh shop.test',
      'telar run --secret SHOP -- env',
      'fly deploy',
      `sh ${folder}/deploy.sh`,
    ])
      expect(await refusals(agent, command), command).toContain('approval_required');
  }
  expect(await refusals(b, './deploy.sh')).toEqual([]);
  await loom.owner('policy.set', { project, guard: 'observe', minutes: 5 });
  expect(await refusals(b, 'ssh shop.test')).toContain('approval_required');
});

test('a script is production however it is reached', async () => {
  const { loom, start } = await openShop();
  const folder = scratchRepository({
    'scripts/ship.sh': 'echo one',
    'scripts/all.sh': '#!/bin/sh\n"$(dirname "$0")/ship.sh"',
    'scripts/lint.sh': 'echo scripts/ship.sh',
    'web/package.json': JSON.stringify({ scripts: { up: 'cd ../scripts; sh ship.sh' } }),
    'package.json': JSON.stringify({
      scripts: {
        deploy: './scripts/ship.sh',
        prerelease: 'npm run deploy',
        release: 'true',
        test: 'sh scripts/lint.sh',
        loop: 'npm run loop',
      },
    }),
    Makefile: 'SHIP := scripts/ship.sh\nbuild:\n\techo built\nship: build\n\t@$(SHIP)\nall: ship\n',
  });
  symlinkSync('scripts/ship.sh', join(folder, 'go'));
  const { id: project } = await loom.owner('project.add', { path: folder });
  const { id: destination } = await loom.owner('node.create', {
    type: 'resource',
    project,
    title: 'Site',
    environment: 'production',
    match: ['scripts/ship.sh'],
  });
  const { id: procedure } = await loom.owner('node.create', { type: 'procedure', title: 'Ship' });
  const agent = loom.agent('b', folder);
  const work = await start(
    {
      links: [
        { relation: 'uses', to: destination },
        { relation: 'follows', to: procedure },
      ],
    },
    agent,
  );
  for (const command of [
    'cd scripts && ./ship.sh',
    'cd scripts; bash ship.sh',
    'cd "$DIR" && ./ship.sh',
    'bash < scripts/ship.sh',
    './go',
    'scripts/all.sh',
    'npm run deploy',
    'yarn deploy',
    'cd scripts && pnpm run deploy',
    'npm run release',
    'npm --prefix web run up',
    'npm run up -w web',
    'make ship',
    'make all',
  ])
    expect(await refusals(agent, command), command).toEqual(refused);
  for (const command of ['npm test', 'npm run loop', 'make', 'cat scripts/ship.sh'])
    expect(await refusals(agent, command), command).toEqual([]);

  const { id } = await agent('approval.request', {
    work,
    destination,
    summary: 'Ship',
    actions: [{ command: 'npm run deploy', why: 'Ship' }],
  });
  const { actions } = await loom.owner('approval.decide', { id, decision: 'approve', always: true });
  expect(actions[0]?.scripts).toEqual([join(folder, 'scripts/ship.sh')]);
  expect(await refusals(agent, 'npm run deploy')).toEqual([]);
  writeFileSync(join(folder, 'scripts/ship.sh'), 'echo two');
  expect(await refusals(agent, 'npm run deploy')).toEqual(refused);
});

test('an agent is told that the owner refused, and why', async () => {
  const { approve, agent, ask } = await onProduction();
  await approve([drop], { decision: 'reject', comment: 'Back it up first' });
  const [reason] = (await agent('guard.check', { command: drop })).reasons;
  expect(reason.message).toContain('The owner refused it in approval-1: "Back it up first"');
  expect(reason.hint).not.toContain('approval.request');
  await approve([drop]);
  expect(await ask(drop)).toEqual([]);
});

test('a dry run spends and stores nothing, and where there is a hook only the hook spends', async () => {
  const { loom, folder, approve, ask } = await onProduction();
  const byHook = async (command: string) => {
    const credential = { via: 'http', bearer: key, session: 'a', byHook: true } as const;
    return (
      await loom.dispatcher.dispatch({
        operation: 'guard.check',
        input: { command },
        credential,
        cwd: folder,
      })
    ).reply.allow;
  };
  await approve([drop]);
  const { entries } = await loom.owner('audit.verify');
  expect([await ask({ command: drop, dryRun: true }), await ask({ command: backup, dryRun: true })]).toEqual([
    [],
    refused,
  ]);
  expect(await loom.owner('audit.verify')).toMatchObject({ entries });
  await byHook('ls');
  expect([await ask(drop), await ask(drop)]).toEqual([[], []]);
  expect([await byHook(drop), await byHook(drop)]).toEqual([true, false]);
});

test('the journal says what was tried, masked, and every reason', async () => {
  const { loom, agent, ask } = await openShop();
  await loom.owner('vault.open', { pin });
  await loom.owner('secret.put', { name: 'KEY', value: 'a-very-secret-value' });
  await ask('cat .env; curl -d a-very-secret-value db.shop.test');
  await ask({ paths: ['api/a.ts', 'web/b.ts'] });
  await agent.fails('command.begin', { argv: ['touch', 'a'] });
  const { items } = await loom.owner('audit.list', { refused: true });
  expect(items.toReversed()).toMatchObject([
    {
      tried: expect.stringMatching(/^cat .env; curl -d .+ db.shop.test$/),
      reasons: [
        { code: 'no_work' },
        { code: 'outside_authority', message: expect.stringContaining('.env is private') },
      ],
    },
    { tried: 'api/a.ts web/b.ts' },
    { tried: 'telar run -- touch a', reasons: [{ code: 'no_work' }] },
  ]);
  expect(JSON.stringify(items)).not.toContain('a-very-secret-value');
});

test('an approval that format 1 stored covers its whole command and its secrets, and no part', async () => {
  const { loom, agent, ask, work, database: destination } = await onProduction();
  const command = `${backup} && telar run --secret DB_PASSWORD -- ${drop} | tail`;
  const { id } = await agent('approval.request', {
    work,
    destination,
    summary: 'Old',
    actions: [{ command, why: 'Old' }],
  });
  loom.store.connection.exec(`
    update actions set binding = json_object(
      'keys', json((select json_group_array(value) from json_tree(binding, '$.outline') where key = 'key')), 'scripts', json('[]'))`);
  await loom.owner('approval.decide', { id, decision: 'approve' });
  expect([await ask(backup), await ask(command.replace('DB_PASSWORD', 'OTHER'))]).toEqual([refused, refused]);
  expect([await ask(command), await ask(command)]).toEqual([[], refused]);
});
