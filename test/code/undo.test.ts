import { chmodSync, cpSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { limits } from '#shared/limits.ts';
import { watchingFiles } from '#test/support/file-faults.ts';
import { scratchFolder } from '#test/support/scratch.ts';
import { contentsOf, numbered, openWorkplace } from './workplace.ts';

test("an undo takes back one work, leaves the owner's and another agent's lines beside it, and can be undone", async () => {
  const { loom, folder, owner, agent } = await openWorkplace();
  const [a, b] = [await agent('a'), await agent('b')];
  await a.replace('a.txt', 'line 5\n', 'of a\n');
  owner.replace('a.txt', 'line 6\n', 'of the owner\n');
  await b.replace('a.txt', 'line 12\n', 'of b\n');
  await a.run('echo more of a >> a.txt; rm b.txt; mkdir -p new/deep; echo x > new/deep/file; git add -A');
  const before = contentsOf(folder);

  const preview = await a.undo(true);
  expect(preview).toMatchObject({
    files: ['a.txt', 'b.txt', 'new/deep/file'],
    patch: expect.stringContaining('-of a\n+line 5'),
  });
  expect(preview.snapshot).toBeUndefined();
  expect(contentsOf(folder)).toEqual(before);

  const { snapshot } = await a.undo();
  expect(owner.read('a.txt')).toBe(numbered(20).replace('line 6', 'of the owner').replace('line 12', 'of b'));
  expect([owner.has('b.txt'), owner.has('new')]).toEqual([true, false]);
  expect(owner.sh('git status --short')).toBe('M  a.txt');
  expect(owner.sh('git diff --cached')).not.toContain('of a');
  expect(await a.changes()).toMatchObject({ files: [], code: 'none' });
  expect((await a.undo()).files).toEqual([]);

  await loom.owner('snapshot.restore', { id: snapshot });
  expect(contentsOf(folder)).toEqual(before);
  expect(await a.paths()).toEqual(preview.files);
});

test.each([
  ['changed a line of its', "sed -i 's/second/other/' a.txt", 'a.txt'],
  ['wrote between two of its lines', "sed -i 's/first/first\\nmine/' a.txt", 'a.txt'],
  ['wrote in a file that it added', 'echo mine >> new.txt', 'new.txt'],
  ['put an ignored file where it removed one', 'mkdir b.txt; echo rows > b.txt/my.db', 'b.txt'],
])('where the owner %s, nothing changes and the file is named', async (_, edit, file) => {
  const { loom, folder, owner, agent } = await openWorkplace();
  const a = await agent();
  await a.run("sed -i 's/line 5/first\\nsecond/' a.txt; echo new > new.txt; rm b.txt");
  owner.sh(edit);
  const before = contentsOf(folder);
  for (const dryRun of [true, false])
    expect(await loom.owner.fails('work.undo', { id: a.work, dryRun })).toMatchObject({
      code: 'conflict',
      message: expect.stringContaining(file),
    });
  expect(contentsOf(folder)).toEqual(before);
});

const oddFiles = `printf 'one\\r\\ntwo\\r\\nthree\\r\\nfour' > crlf.txt; printf '\\0\\1\\2' > 'a b.bin'; printf 'caf\\351\\n' > latin.txt
  echo x > run.sh; ln -s run.sh link; mkdir folder; echo x > folder/inner; echo x > ./-dash; echo x > ':(top)'; echo x > $'new\\nline'; : > empty`;
const oddChanges = `sed -i 's/two/2/' crlf.txt; printf '\\0\\3' > 'a b.bin'; printf '\\361\\n' >> latin.txt; chmod +x run.sh; ln -sf empty link
  mv folder moved; echo x > folder; echo y > ./-dash; echo y > ':(top)'; echo y > $'new\\nline'; echo y > empty; echo é > ñandú.txt`;

test.each([
  [
    'a repository with autocrlf',
    'git init -q; git config core.autocrlf true; git add .; git commit -qm First',
  ],
  ['a repository with no first commit', 'git init -q'],
  ['a folder that is no repository', 'true'],
  [
    'a merge in progress',
    'git init -qb main; git add .; git commit -qm First; git checkout -qb x; echo 1 > c; git add c; git commit -qm X; git checkout -q main; echo 2 > c; git add c; git commit -qm Y; ! git merge x',
  ],
  [
    'a repository with a submodule',
    'git init -q; git init -q sub; git -C sub commit -q --allow-empty -m S; git submodule add ./sub; git add .; git commit -qm First; git init -q empty-repository',
  ],
])('odd files come back byte for byte, by an undo and by a restore, in %s', async (_, setUp) => {
  const { loom, folder, owner, agent } = await openWorkplace(scratchFolder());
  owner.sh(`${oddFiles}; ${setUp}`);
  const before = contentsOf(folder);
  const a = await agent();
  await a.run(oddChanges);
  const after = contentsOf(folder);
  expect(await a.paths()).toHaveLength(12);

  const { snapshot } = await a.undo();
  expect(contentsOf(folder)).toEqual(before);
  await loom.owner('snapshot.restore', { id: snapshot });
  expect(contentsOf(folder)).toEqual(after);

  owner.replace('crlf.txt', 'four', 'four\r\nfive');
  await a.undo();
  expect(contentsOf(folder)).toEqual({ ...before, 'crlf.txt': 'one\r\ntwo\r\nthree\r\nfour\r\nfive' });
});

test('a file that is too large or private is named, never stored and never removed', async () => {
  const { loom, folder, owner, agent } = await openWorkplace();
  owner.write('.env', 'KEY=never-stored\n');
  chmodSync(join(folder, 'a.txt'), 0o600);
  const a = await agent();
  await a.run(
    `truncate -s ${limits.storedFileBytes + 1} video.mov; echo x >> a.txt; echo never-stored > shop.db`,
  );
  await a.close();
  expect((await a.changes()).files).toMatchObject([
    { path: 'a.txt' },
    { path: 'video.mov', unstored: 'too_large' },
  ]);
  const [atClose, atClaim] = (await loom.owner('snapshot.list', { work: a.work })).items;
  expect(atClose.leftOut).toEqual([
    { path: '.env', cause: 'private' },
    { path: 'video.mov', cause: 'too_large' },
  ]);
  expect(owner.sh(`git --git-dir ${loom.home}/snapshots cat-file --batch-all-objects --batch`)).not.toContain(
    'never-stored',
  );

  expect(await a.undo()).toMatchObject({
    files: ['a.txt'],
    warnings: [expect.stringContaining('video.mov')],
  });
  expect(statSync(join(folder, 'a.txt')).mode & 0o777).toBe(0o600);
  expect((await loom.owner('snapshot.restore', { id: atClaim.id })).files).toEqual([]);
  expect(['.env', 'video.mov', 'shop.db'].map(owner.has)).toEqual([true, true, true]);
});

async function changedWorkplace() {
  const workplace = await openWorkplace();
  const untouched = contentsOf(workplace.folder);
  const a = await workplace.agent();
  await a.run('echo x >> a.txt; rm b.txt; mkdir new; echo x > new/file');
  return { ...workplace, a, untouched, changed: contentsOf(workplace.folder) };
}
const writing = /^(mkdir|writeFile|chmod|rename|rmdir)$/;

test('when the disk fills at any step of an undo, every file is as it was, and the reply says so', async () => {
  const { loom, folder, a, untouched, changed } = await changedWorkplace();
  const messages = new Set();
  const logged = vi.spyOn(console, 'error').mockImplementation(() => {});
  onTestFinished(() => logged.mockRestore());
  for (let failing = 1; ; failing++) {
    let step = 0;
    const failure = await watchingFiles(
      (name) => {
        if (writing.test(name) && ++step === failing)
          throw Object.assign(new Error('ENOSPC: no space left on device'), { code: 'ENOSPC' });
      },
      () =>
        loom.owner('work.undo', { id: a.work }).then(
          () => undefined,
          (error) => error,
        ),
    );
    if (failure === undefined) break;
    messages.add(failure.message.split('.')[0]);
    expect(contentsOf(folder), `at step ${failing}`).toEqual(changed);
  }
  expect([...messages]).toEqual(['It failed, and every file is as it was before']);
  expect(contentsOf(folder)).toEqual(untouched);
});

test('after a kill at any step of an undo, the next core puts every file back and says so', async () => {
  const { loom, folder, a, changed } = await changedWorkplace();
  const moments = [];
  await watchingFiles(
    (name) => {
      if (name !== 'rename') return;
      const copy = scratchFolder();
      cpSync(folder, copy, { recursive: true });
      moments.push({ copy, database: loom.store.connection.serialize() });
    },
    () => a.undo(),
  );
  expect(moments).toHaveLength(4);
  for (const { copy, database } of moments) {
    await loom.restart(0, () => {
      rmSync(folder, { recursive: true });
      cpSync(copy, folder, { recursive: true });
      return database;
    });
    await expect
      .poll(async () => JSON.stringify(await loom.owner('work.history', { id: a.work })))
      .toContain('put the files back');
    expect(contentsOf(folder)).toEqual(changed);
    expect(await a.paths()).toEqual(['a.txt', 'b.txt', 'new/file']);
  }
});
