import { hash } from 'node:crypto';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder, scratchRepository } from '#test/support/scratch.ts';
import { byHand, numbered, openWorkplace } from '../workplace.ts';
import { lettersOf } from './authors.ts';

const session = 's_2ce06946efc032::t_0a1b2c3d4e5f60';
const metadata = JSON.stringify({
  schema_version: 'authorship/3.0.0',
  base_commit_sha: '',
  prompts: { d9978a8723e02b52: { agent_id: { tool: 'cursor', id: 'old', model: 'm' } } },
  sessions: { s_2ce06946efc032: { agent_id: { tool: 'claude', id: 'abc', model: 'm' } } },
  humans: { h_0123456789abcd: { author: 'Test <test@example.invalid>' } },
});

/** Commits a file of five lines, with a note on it. */
function commitNoted(folder: string, path: string, entries: string[], end = `---\n${metadata}`) {
  const { write, sh } = byHand(folder);
  write(path, numbered(5, path));
  write('.git/note', [`"${path}"`, ...entries.map((entry) => `  ${entry}`), end].join('\n'));
  sh('git add -A; git commit -m Noted; git notes --ref=ai add -F .git/note');
}

test("git-ai's notes are read, and hold through later edits, a rename and a squash", async () => {
  const folder = scratchRepository();
  commitNoted(folder, 'read me.md', [`${session} 1,3`, 'd9978a8723e02b52 4', 'h_0123456789abcd 5']);
  commitNoted(folder, 'by default.md', ['h_0123456789abcd 1-5']);
  byHand(folder).sh("git mv 'read me.md' guide.md; sed -i '1i Title' guide.md; git commit -am Rename");
  const { loom, owner } = await openWorkplace(folder);
  const reader = loom.agent('a', folder);

  expect(await reader('stats.code')).toEqual({ human: 1, aiReviewed: 0, aiUnreviewed: 3, unknown: 7 });
  owner.sh('git reset --soft HEAD~3; git commit -m Squashed; echo mine >> guide.md');
  expect(await lettersOf(reader, 'guide.md')).toBe('?A?AAhh');
  expect((await reader('code.why', { path: 'guide.md', line: 5 })).agent).toEqual({
    host: 'cursor',
    session: 'old',
  });
});

test('a damaged or overlapping note is named and its lines are unknown, the others count, and a shallow clone has what it can', async () => {
  const folder = scratchRepository();
  commitNoted(folder, 'old.txt', [`${session} 1-5`]);
  commitNoted(folder, 'cut.txt', [`${session} 1-5`], '---\n{"schema_ver');
  commitNoted(folder, 'long.txt', [`${session} 4-999999999999`]);
  commitNoted(folder, 'both.txt', [`${session} 1-3`, 'h_0123456789abcd 3-4']);
  const { loom } = await openWorkplace(folder);
  const reader = loom.agent('a', folder);
  const letters = (call) =>
    Promise.all(['old', 'cut', 'long', 'both'].map((name) => lettersOf(call, `${name}.txt`)));
  expect(await letters(reader)).toEqual(['AAAAA', '?????', '?????', 'AA?h?']);
  expect(
    (await reader('stats.code')).warnings
      ?.toSorted()
      .map((text) => /are damaged|both to an AI/.exec(text)?.[0])
      .sort(),
  ).toEqual(['are damaged', 'both to an AI']);

  const shallow = join(scratchFolder(), 'shallow');
  byHand(folder).sh(
    `git clone --depth 1 file://${folder} ${shallow}; cd ${shallow}; git fetch origin refs/notes/ai:refs/notes/ai`,
  );
  await loom.owner('project.add', { path: shallow });
  expect(await letters(loom.agent('b', shallow))).toEqual(['?????', '?????', '?????', 'AA?h?']);
  expect(await loom.agent('b', shallow)('code.why', { path: 'old.txt', line: 1 })).not.toHaveProperty(
    'commit',
  );
  byHand(shallow).sh('git fetch --unshallow');
  expect(await lettersOf(loom.agent('b', shallow), 'old.txt')).toBe('AAAAA');
});

test('notes are written on request by the standard, leave those of others, and another loom reads them', async () => {
  const folder = scratchRepository({ 'a.txt': numbered(9) });
  commitNoted(folder, 'theirs.txt', [`${session} 1`]);
  const { loom, owner, agent } = await openWorkplace(folder);
  const a = await agent();
  await a.replace('a.txt', 'line 2\n', 'one\ntwo\n');
  await a.write('my notes.txt', 'three\n');
  owner.sh('echo mine >> a.txt; git add -A; git commit -m Mixed');
  await a.replace('a.txt', 'line 1\n', '');
  const [commit, project] = [owner.sh('git rev-parse HEAD'), 'project-1'];

  expect(await loom.owner('code.notes', { project, dryRun: true })).toEqual({
    commits: [{ commit, lines: 3 }],
    alreadyNoted: 1,
  });
  expect(owner.sh('git notes --ref=ai list | wc -l')).toBe('1');
  await loom.owner('code.notes', { project });
  const [attestations, json] = owner.sh('git notes --ref=ai show HEAD').split('\n---\n');
  const key = `s_${hash('sha256', 'unknown:a').slice(0, 14)}`;
  expect(attestations.replaceAll(/t_[\da-f]{14}/g, 't_')).toBe(
    `a.txt\n  ${key}::t_ 2-3\n"my notes.txt"\n  ${key}::t_ 1`,
  );
  expect(JSON.parse(json)).toEqual({
    schema_version: 'authorship/3.0.0',
    base_commit_sha: commit,
    prompts: {},
    sessions: { [key]: { agent_id: { tool: 'unknown', id: 'a', model: 'unknown' } } },
  });
  expect(owner.sh('git fsck; git ls-tree -r --name-only refs/notes/ai')).toContain(
    `${commit.slice(0, 2)}/${commit.slice(2)}`,
  );
  expect(await loom.owner('code.notes', { project })).toEqual({ commits: [], alreadyNoted: 2 });
  expect((await a.call('code.blame', { path: 'my notes.txt' })).lines).toMatchObject([{ work: a.work }]);

  const other = await openWorkplace(folder);
  expect(await lettersOf(other.loom.agent('b', folder), 'a.txt')).toBe('AA????????');
});
