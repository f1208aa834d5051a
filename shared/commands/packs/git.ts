import type { Pack } from './pack.ts';

export const git: Pack = {
  irreversible: [
    {
      name: 'packs.forcedPush',
      forms: ['git push -f|--force|--force-with-lease|--mirror', 'git push ... +*'],
      unless: ['-n'],
    },
    {
      name: 'packs.remoteBranch',
      forms: ['git push -d|--delete|--prune', 'git push ... :*'],
      unless: ['-n', '... :'],
    },
    {
      name: 'packs.uncommittedChanges',
      forms: ['git reset --hard', 'git checkout|restore .', 'git stash drop|clear'],
      onlyRemote: true,
    },
    { name: 'packs.untrackedFiles', forms: ['git clean'], unless: ['-n'], onlyRemote: true },
    {
      name: 'packs.unreachableCommits',
      forms: [
        'git reflog expire|delete|drop',
        'git gc --prune=now|--prune=all',
        'git prune',
        'git lfs prune -f|--force',
      ],
      unless: ['-n'],
    },
    {
      name: 'packs.allHistory',
      forms: [
        'git filter-branch|filter-repo',
        'git-filter-repo|bfg',
        'java ... bfg*.jar|*/bfg*.jar',
        'git lfs migrate import|export',
      ],
      unless: ['--analyze', '--no-rewrite'],
    },
    {
      name: 'packs.onTheForge',
      forms: [
        'gh|glab * delete|delete-asset|item-delete|field-delete',
        'gh|glab secret|variable remove',
        'gh|glab repo deploy-key|autolink delete',
        'gh|glab repo transfer',
        'gh pr close -d|--delete-branch',
        'gh repo edit --visibility',
        'gh repo sync * --force',
        'gh|glab api -X=DELETE|-X=delete|--method=DELETE|--method=delete',
      ],
      unless: ['alias|cache'],
    },
  ],
};
