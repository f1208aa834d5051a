import { join } from 'node:path';
import { byHand, contentsOf, openWorkplace } from '#test/code/workplace.ts';
import { scratchFolder } from '#test/support/scratch.ts';

/** A project whose owner has told git who they are. */
export async function openHarbour(repository?: string) {
  const place = await openWorkplace(repository);
  const { loom, folder, owner } = place;
  owner.sh(
    'git config user.name Owner && git config user.email owner@example.invalid && git config commit.gpgsign false',
  );
  const [project] = (await loom.owner('project.list')).items;

  return {
    ...place,
    /** An agent on a branch of its own, in a worktree. */
    async agentOnBranch(name: string) {
      const tree = join(scratchFolder(), name);
      owner.sh(`git worktree add -q -b ${name} ${tree}`);
      return { ...(await place.agent(name, tree)), tree, hand: byHand(tree) };
    },
    requireCheck: (check: string) =>
      loom.owner('node.create', {
        type: 'rule',
        title: 'Green',
        verification: 'It passes',
        check,
        always: true,
        project: project.id,
      }),
    hook(name: string, script: string) {
      owner.write(`.git/hooks/${name}`, `#!/bin/sh\n${script}\n`);
      owner.sh(`chmod +x .git/hooks/${name}`);
    },
    land: ({ work }, options = {}) => loom.owner('work.land', { id: work, ...options }),
    refusal: ({ work }, options = {}) => loom.owner.fails('work.land', { id: work, ...options }),
    /** All that a landing which fails must leave as it was. */
    state: () => ({
      files: contentsOf(folder),
      git: owner.sh('git for-each-ref && git ls-files --stage && git stash list && git worktree list'),
    }),
  };
}
