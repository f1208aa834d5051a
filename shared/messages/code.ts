export const code = {
  list: '{{some}}',
  andMore: '{{some}} and {{more}} more',
  tooManyFiles: {
    text: '{{top}} has over {{limit}} files that git does not ignore.',
    advice: 'Add what is generated to .gitignore.',
  },
  tooManyBytes: {
    text: '{{top}} has over {{gibibytes}} GiB of files that git does not ignore.',
    advice: 'Add what is generated to .gitignore.',
  },
  noLongerKept: {
    text: 'Those contents are no longer kept: they were pruned, or this loom came from a backup, which does not hold them.',
    advice: 'What was committed is still in git.',
  },
  notInDiff: 'The diff has no file {{path}}.',
  noSuchSnapshot: 'There is no {{id}}. It may have been pruned.',
  notInSnapshot: {
    text: 'Neither {{id}} nor the working tree has {{files}}.',
    advice: "Give each path from the project's folder. Ignored and private files are never stored.",
  },
  treeGone: {
    text: 'The working tree {{top}} is gone.',
    advice: 'Restore one of its snapshots to have it back.',
  },
  baseNotCheckedOut: {
    text: '{{work}} has landed on {{branch}}, which is not checked out.',
    advice: 'Check out that branch, and undo again.',
  },
  undoneOnBase: 'It has landed, so the undo is an uncommitted change in {{top}}, for you to commit.',
  treeComesBack: 'The working tree {{top}} is gone, and would be made again.',
  notRecorded: 'Some of its changes could not be recorded. {{cause}}',
  noSnapshot: 'No snapshot was taken. {{cause}}',
  cannotUndo: {
    text: '{{work}} cannot be undone cleanly, so nothing was changed. {{causes, sentences}}',
    advice: 'Undo the later work first, or restore those files from a snapshot.',
  },
  changedSince: 'Someone else has since changed the same lines of {{files}}.',
  sharedFile:
    '{{file}} changed while a command of {{others}} was running too, and whose change it is cannot be told.',
  inTheWay: {
    text: 'Nothing was changed, because something that no snapshot holds is in the way of {{files}}.',
    advice: 'Move it aside, or restore only the other paths.',
  },
  staysUnstored: 'These were never stored, and stay as they are: {{files}}.',
  stillStaged: 'The files are undone, but git still has their earlier contents staged: {{files}}. {{cause}}',
  nothingChanged: {
    text: 'It failed, and every file is as it was before. {{cause}}',
    advice: 'Mend that, and try again.',
  },
  halfDone: {
    text: 'It failed halfway, and Telar is still trying to put the files back. {{cause}}',
    advice: 'Should they stay as they are, restore {{snapshots}}.',
  },
  undone: 'Undid its changes to {{files}}.',
  undoCutShort:
    'Telar stopped in the middle of an undo or a restore, and has put the files back as they were before it.',
  losesChanges: 'would discard uncommitted changes that this work did not make, in {{files}}',
  losesCommits: 'would discard commits that only {{name}} holds: {{commits}}',
  losesStash: 'would discard the stash "{{name}}", with changes to {{files}}',
  losesIgnored: 'would remove ignored files, which no snapshot can bring back: {{files}}',
  losesHistory: "would remove {{path}}, and no snapshot can bring back a repository's history",
  lossIn: '{{loss}} (in {{top}})',
  cannotTell: 'may discard something, and Telar could not tell what ({{cause}})',
  cannotSnapshot: 'may discard something, and no snapshot could be taken first ({{cause}})',
  holdsPrivate: '{{name}} holds a private file',
} as const;
