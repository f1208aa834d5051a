import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { byHand } from '#test/code/workplace.ts';
import { scratchFolder } from '#test/support/scratch.ts';
import { openHarbour } from './harbour.ts';

/** A `gh` that keeps what it is given, and a bare repository for the forge. */
async function withForge() {
  const harbour = await openHarbour();
  const forge = scratchFolder({
    gh: `#!/bin/sh
cd "$(dirname "$0")"
case "$1 $2" in
  "auth status") test ! -f signed-out ;;
  "pr list") test ! -f body || echo https://forge.invalid/pull/1 ;;
  "pr create") printf '%s\\n' "$@" >> arguments; cat > body; echo https://forge.invalid/pull/1 ;;
esac`,
  });
  byHand(forge).sh('chmod +x gh && git init -q --bare remote.git');
  harbour.owner.sh(`git remote add origin ${forge}/remote.git && git push -q origin main`);
  vi.stubEnv('PATH', `${forge}:${process.env.PATH}`);
  onTestFinished(() => void vi.unstubAllEnvs());
  return { ...harbour, forge, kept: (name: string) => readFileSync(join(forge, name), 'utf8') };
}

test('a branch is pushed, and its pull request has the brief, the decisions and the evidence', async () => {
  const { loom, owner, agentOnBranch, kept } = await withForge();
  const a = await agentOnBranch('feature');
  const { version } = await loom.owner('node.get', { id: a.work });
  await a.call('node.update', { id: a.work, version, title: '--web $(id)', body: 'Refunds are wrong.' });
  await a.call('work.log', { id: a.work, kind: 'decision', text: 'Use cents', why: 'Floats round' });
  await a.write('test.sh', 'true\n');
  await a.observe('sh test.sh');
  await a.close();

  expect(await loom.owner('work.publish', { id: a.work })).toMatchObject({
    url: 'https://forge.invalid/pull/1',
    branch: 'feature',
  });
  expect(kept('arguments')).toBe(
    'pr\ncreate\n--base=main\n--head=feature\n--title=--web $(id)\n--body-file=-\n',
  );
  expect(kept('body')).toMatch(/Refunds are wrong.*Use cents \(Floats round\).*` sh test.sh `: passed/s);
  expect(owner.sh('git diff --name-only main origin/feature')).toBe('test.sh');
  expect(owner.sh('git rev-parse main')).toBe(owner.sh('git rev-parse origin/main'));
});

test("work in the owner's checkout is pushed without their commits, and again to the same pull request", async () => {
  const { loom, owner, agent, kept } = await withForge();
  owner.sh('echo mine > mine.txt && git add . && git commit -qm Unpushed');
  const a = await agent();
  for (const text of ['one\n', 'two\n']) {
    await a.write('new.txt', text);
    await a.close();
    await loom.owner('work.publish', { id: a.work });
    await loom.owner('work.reopen', { id: a.work, reason: 'More' });
    await a.call('work.claim', { id: a.work });
  }
  expect(owner.sh(`git ls-tree --name-only origin/telar/${a.work}`)).not.toContain('mine.txt');
  expect(owner.sh(`git show origin/telar/${a.work}:new.txt`)).toBe('two');
  expect(kept('arguments').match(/create/g)).toHaveLength(1);
});

test('nothing is pushed when gh is signed out, or missing', async () => {
  const { loom, owner, agent, forge } = await withForge();
  const a = await agent();
  await a.write('new.txt', 'new\n');
  await a.close();
  byHand(forge).write('signed-out', '');
  expect((await loom.owner.fails('work.publish', { id: a.work })).message).toContain('not signed in');
  byHand(forge).sh('rm gh && ln -s "$(command -v git)" git');
  vi.stubEnv('SHELL', '');
  vi.stubEnv('PATH', forge);
  expect((await loom.owner.fails('work.publish', { id: a.work })).message).toContain('gh is not installed');
  vi.unstubAllEnvs();
  expect(owner.sh('git ls-remote --heads origin | wc -l')).toBe('1');
});
