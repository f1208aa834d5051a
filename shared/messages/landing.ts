export const landing = {
  unfinished: {
    text: '{{work}} is not finished, so it cannot land.',
    advice: 'Wait until it is closed, or close it yourself.',
  },
  cancelled: {
    text: '{{work}} was cancelled, so it cannot land.',
    advice: 'Reopen it and close it, if you want its code after all.',
  },
  blockerUnlanded: {
    text: '{{work}} builds on {{blocker}}, which has not landed.',
    advice: 'Land {{blocker}} first, or skip it in Review.',
  },
  noRepository: {
    text: '{{folder}} is in no git repository, so there is no branch to land on.',
    advice: 'Its changes are in the folder already.',
  },
  severalRepositories: {
    text: '{{work}} changed more than one repository: {{trees}}.',
    advice: 'Commit in each of them yourself.',
  },
  noCommit: { text: '{{folder}} has no commit yet.', advice: 'Make the first one, and land again.' },
  detached: {
    text: 'The head of {{folder}} is detached, so nothing was landed.',
    advice: 'Check out a branch there, and land again.',
  },
  noSuchBranch: { text: '{{folder}} has no branch {{branch}}.', advice: 'Name one that it has.' },
  inProgress: {
    text: 'A {{command}} is in progress in {{folder}}.',
    advice: 'Finish it or abort it, and land again.',
  },
  treeGone: {
    text: 'The working tree {{top}} is gone, and no commit has its changes to {{files}}.',
    advice: 'Restore its last snapshot, and land again.',
  },
  allDiscarded: {
    text: 'The changes of {{work}} are no longer in its working tree or in any commit.',
    advice: 'Restore one of its snapshots to have them back.',
  },
  conflict: {
    text: '{{work}} conflicts with {{into}} in {{files}}. Nothing was changed.',
    advice: 'Send it back, for an agent to resolve them.',
  },
  inTheWay: {
    text: 'Uncommitted or ignored files in {{folder}} are in the way: {{files}}. Nothing was changed.',
    advice: 'Commit them or move them aside, and land again.',
  },
  gitRefused: {
    text: 'git {{verb}} failed, perhaps in a hook, so no branch has moved.\n\n{{output}}',
    advice: 'Mend that, or send the work back.',
  },
  checkFailed: {
    text: 'The check {{command}} failed on the merged result, with exit code {{exitCode}}. Nothing was changed.\n\n{{output}}',
    advice: 'Send the work back with that.',
  },
  checkOverdue: {
    text: 'The check {{command}} was stopped after {{minutes}} minutes. Nothing was changed.',
    advice: 'See whether it waits for something.',
  },
  moved: {
    text: '{{branch}} moved while the checks ran, so they no longer say anything of the result. Nothing was changed.',
    advice: 'Land again.',
  },
  changed: {
    text: '{{work}} changed again while it was landing. Nothing was landed.',
    advice: 'Read what is new, and land again.',
  },
  notMoved: {
    text: 'Git would not move the branch of {{folder}}, so nothing was changed.\n\n{{output}}',
    advice: 'Mend that, and land again.',
  },
  cutShort: {
    text: 'Telar stopped in the middle of it. No branch of yours has moved, and your files are as they were.',
    advice: 'Start it again.',
  },
  stopped: 'It was stopped, and no branch of yours has moved.',
  underWay: '{{work}} is being landed or published already.',
  notUnderWay: '{{work}} is not being landed.',
  noRemote: { text: '{{folder}} has no remote to push to.', advice: 'Add one, or land the work here.' },
  noGh: {
    text: "GitHub's program gh is not installed, so nothing was pushed.",
    advice: 'Install it and sign in, or land the work here.',
  },
  signedOut: {
    text: 'gh is not signed in, so nothing was pushed.',
    advice: 'Sign in with gh auth login, and try again.',
  },
  notOpened: {
    text: '{{branch}} was pushed, but gh opened no pull request.\n\n{{output}}',
    advice: 'Mend that, and try again.',
  },

  noChanges: '{{work}} changed no file, so there is nothing to land.',
  alreadyThere: '{{into}} has all the changes of {{work}} already.',
  discarded: 'Its changes to these have since been discarded, and are left out: {{files}}.',
  unstored: 'These are private or too large, so Telar does not commit them: {{files}}.',
  willConflict: 'It conflicts with {{into}} in {{files}}.',
  unreviewedChecks: 'The checks of {{rules}} do not run, because you have not reviewed them.',
  ownBranchStays: "The work's own branch did not get the commit of what was uncommitted there. {{cause}}",

  preparing: 'Preparing a worktree',
  committing: 'Committing',
  checking: 'Running {{command}}',
  moving: 'Moving {{branch}}',
  pushing: 'Pushing {{branch}}',
  opening: 'Opening the pull request',
  landed: 'Landed on {{branch}} as {{commit}}.',
  published: 'Opened the pull request {{url}}',
} as const;
