import * as fc from 'fast-check';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder, scratchRepository } from '#test/support/scratch.ts';
import { openWorkplace, sh } from '../workplace.ts';

// Each line says who wrote it in the blanks at its end. Git carries those through every rewriting, and Telar, which
// ignores whitespace, cannot see them.
const marks = { nobody: '', owner: ' ', a: '\t', b: '\t\t' };
const writerOf = (line: string) => Object.keys(marks).find((who) => marks[who] === /[ \t]*$/.exec(line)?.[0]);

const edit = fc.record({
  who: fc.constantFrom('a', 'b', 'owner', 'owner'),
  what: fc.constantFrom('function', 'function', 'statement', 'branch', 'import', 'replace', 'remove', 'file'),
  byShell: fc.boolean(),
  file: fc.nat(),
  place: fc.nat(),
});
const rewritings = [
  'amend',
  'rebase',
  'squash',
  'forge',
  'cherry-pick',
  'stash',
  'revert',
  'rename',
  'indent',
];
const episode = (how: string) =>
  fc.record({
    how: fc.constant(how),
    by: fc.constantFrom('a', 'owner', 'owner'),
    first: fc.array(edit, { minLength: 2, maxLength: 3 }),
    second: fc.array(edit, { minLength: 1, maxLength: 2 }),
    isLookedAt: fc.boolean(),
  });
const history = fc
  .shuffledSubarray(rewritings, { minLength: rewritings.length })
  .chain((order) => fc.tuple(...order.map(episode)));

const functionOf = (name: string) => [
  `function ${name}(order) {`,
  '  if (!order) {',
  '    return null;',
  '  }',
  `  return order.${name};`,
  '}',
  '',
];
const fileOf = (...names: string[]) => ["import fs from 'node:fs';", '', ...names.flatMap(functionOf)];
const textOf = (lines: string[]) => lines.map((line) => `${line}\n`).join('');

function edited(lines: string[], { who, what, place }, name: string) {
  const own = (written: string[]) => written.map((line) => line + marks[who]);
  const oneOf = (pattern: RegExp) => {
    const found = [...lines.keys()].filter((at) => pattern.test(lines[at]));
    return found[place % found.length] ?? lines.length;
  };
  const [start, statement] = [oneOf(/^function/), oneOf(/^\s+(return order|order\.)/)];
  if (what === 'file') return own(fileOf(name));
  if (what === 'function') return lines.toSpliced(start, 0, ...own(functionOf(name)));
  if (what === 'import')
    return lines.toSpliced(0, 0, ...own([`import ${['os', 'url', 'net'][place % 3]} from 'node';`]));
  if (what === 'branch')
    return lines.toSpliced(statement, 0, ...own([`  if (order.${name}) {`, '    return null;', '  }']));
  if (what === 'remove')
    return lines.toSpliced(
      start,
      lines.findIndex((line, at) => at > start && line.startsWith('}')) + 2 - start,
    );
  return lines.toSpliced(statement, Number(what === 'replace'), ...own([`  order.${name}();`]));
}

async function play(episodes, tally) {
  const { loom, folder, owner, agent } = await openWorkplace(
    scratchRepository({
      'one.js': textOf(fileOf('a1', 'a2', 'a3')),
      'two.js': textOf(fileOf('b1', 'b2', 'b3', 'b4')),
    }),
  );
  const agents = { a: await agent('a'), b: await agent('b') };
  // Until it first asks the guard, a session counts as unguarded, and what changes beside it as unknown.
  for (const { run } of Object.values(agents)) await run('git add -A');
  const files = () => owner.sh('ls').split('\n');
  let serial = 0;

  async function make(edits) {
    for (const each of edits) {
      const name = `n${++serial}`;
      const path = each.what === 'file' ? `${name}.js` : files()[each.file % files().length];
      const text = textOf(
        edited(owner.has(path) ? owner.read(path).split('\n').slice(0, -1) : [], each, name),
      );
      if (each.who === 'owner') owner.write(path, text);
      else if (each.byShell) await agents[each.who].run(`cat > ${path} <<'END'\n${text}END`);
      else await agents[each.who].write(path, text);
    }
  }

  async function check() {
    const counted = { human: 0, aiReviewed: 0, aiUnreviewed: 0, unknown: 0 };
    for (const path of files()) {
      const lines = owner.read(path).split('\n');
      for (const { from, to, author, work } of (await agents.a.call('code.blame', { path })).lines)
        for (const [offset, line] of lines.slice(from - 1, to).entries()) {
          const writer = writerOf(line);
          const right = agents[writer]?.work ?? (writer === 'owner' ? 'human' : 'unknown');
          counted[author === 'ai' ? 'aiUnreviewed' : author]++;
          tally.lines++;
          if (right !== (work ?? author))
            tally.wrong.push(`${path}:${from + offset} "${line}" of ${writer} is ${work ?? author}`);
          if (author === 'human') expect(writer, `${path}:${from + offset}`).toBe('owner');
        }
    }
    expect(await loom.owner('stats.code')).toEqual(counted);
  }

  for (const { how, by, first, second, isLookedAt } of episodes) {
    const git = async (command: string) => (by === 'owner' ? sh(folder, command) : agents.a.run(command));
    const commit = (options = '') =>
      git(`git add -A && git commit --allow-empty -m 'Step ${++serial}' ${options}`);
    const branch = `side-${++serial}`;
    const isOnBranch = ['rebase', 'squash', 'forge', 'cherry-pick'].includes(how);
    if (isOnBranch) await git(`git checkout -b ${branch}`);
    await make(first);
    await (how === 'stash' ? git('git stash -u') : commit());
    if (isOnBranch) await git('git checkout main');
    await make(second);
    await commit(how === 'amend' ? '--amend' : '');

    const [path] = files();
    if (how === 'rebase') await git(`git rebase main ${branch} && git checkout main && git merge ${branch}`);
    if (how === 'squash') await git(`git merge --squash ${branch}`);
    if (how === 'cherry-pick') await git(`git cherry-pick ${branch}`);
    if (how === 'stash') await git('git stash pop');
    if (how === 'revert')
      for (const steps of ['HEAD HEAD~', 'HEAD']) await git(`git revert --no-edit ${steps}`);
    if (how === 'rename') await git(`git mv ${path} moved-${path}`);
    if (how === 'indent') await git(`sed -i -E 's/^( +)([^ \\t])/\\1\\1\\2/' ${path}`);
    if (how === 'forge') {
      const forge = join(scratchFolder(), 'forge');
      owner.sh(`git clone -q . ${forge}`);
      if (sh(forge, `git merge --squash origin/${branch} && git commit -m Squashed`).status === 0)
        await git(`git pull --ff-only ${forge}`);
    }
    if (owner.sh('git ls-files --unmerged') === '') tally.rewritings.add(how);
    else sh(folder, 'git rebase --abort; git reset --hard; git clean -f; git checkout main');
    await commit();
    if (isLookedAt) await check();
  }
  await check();
}

test('through every rewriting of history, 99% of lines keep their author, and only what the owner wrote is called human', async () => {
  const tally = { lines: 0, wrong: [], rewritings: new Set() };
  await fc.assert(
    fc.asyncProperty(history, (episodes) => play(episodes, tally)),
    { numRuns: 2, endOnFailure: true },
  );
  expect([...tally.rewritings].sort()).toEqual(rewritings.toSorted());
  expect(tally.wrong.length / tally.lines, tally.wrong.join('\n')).toBeLessThan(0.01);
}, 120_000);
