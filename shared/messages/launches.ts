export const launches = {
  noProject: 'That work belongs to no project, so there is no folder to start in. Name a project.',
  alreadyLaunched: {
    text: 'An agent has been launched on {{work}} already.',
    advice: 'Write to it, or stop it first.',
  },
  tooMany: {
    text: 'There are {{most}} launches that run or wait, which is the most.',
    advice: 'Stop some, or answer them.',
  },
  onlyReads: 'You were launched only to read. Put what should change into your plan or your review.',

  notOnWindows: 'Telar cannot launch agents on Windows, where it could not be sure to end their processes.',
  notInstalled:
    '{{host}} is not installed: there is no {{program}} on your PATH. Install it, or choose another host.',
  noRepository:
    '{{folder}} is in no git repository, and a launch needs one for its worktree. Make it one, with a first commit.',
  noCommit: '{{folder}} has no commit yet, and a launch needs one to start from. Make the first commit.',
  setUpFailed: 'The set-up command {{command}} failed with exit code {{exitCode}}. Its last words: {{words}}',
  signedOut: '{{host}} is signed out. Sign in to it, and try again. Its last words: {{words}}',
  tooOld: '{{host}} is too old for the way in which Telar starts it. Update it. Its last words: {{words}}',
  silent: '{{host}} was silent for too long, and was ended. Its last words: {{words}}',
  died: '{{host}} died before it had finished. Its last words: {{words}}',
  noStream: '{{host}} printed something other than its stream: {{words}}',
  nothing: 'none',
  unfinished: 'Its agent stopped without finishing. Its last words: {{words}}',
  gaveUp: 'Its agent gave the work up: {{words}}',
  unguarded:
    '{{host}} acted without asking the guard, so it was stopped. A setting or a managed policy of that host may switch hooks off. Look at what it did.',
  cancelled: 'Its work was cancelled.',
  claimLost: 'Its work was taken from it.',
  stoppedByOwner: 'You stopped it.',

  waitsForAnswer: 'It waits for your answer.',
  onHold: 'It waits for you: {{needed}}',
  endedWithQuestion: 'Its agent ended its turn with this question.',
  sayWhenToGoOn: 'Lift this hold when the autopilot should take it up again.',
  rateLimited: '{{host}} has met a rate limit, and goes on at {{until, moment}}. Its last words: {{words}}',

  noWorktree: 'No launch has made a worktree for {{work}}.',
  worktreeInUse: { text: 'An agent has {{work}}, so its worktree stays.', advice: 'Stop the agent first.' },
  worktreeUnstored: {
    text: '{{folder}} has changes that no snapshot can hold, so it stays: {{files}}.',
    advice: 'Move them aside, or remove them yourself.',
  },
} as const;
