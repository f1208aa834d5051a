export const succession = {
  noBackupYet: 'It is in force, but opens no backup yet. {{cause}}',
  thresholdTooHigh: {
    text: 'threshold: {{threshold}} shares cannot be needed when only {{shares}} are made.',
    advice: 'Make more shares, or lower the threshold.',
  },
  notWaiting: 'That key is no longer waiting to be confirmed, and opens nothing. Nothing was changed.',
  badCheckDigits: 'its check digits do not match',
  wrongLength: 'it has {{count}} digits, not {{printedDigits}}',
  mistyped: {
    text: '{{label}} is mistyped: {{fault}}. Nothing was changed.',
    advice: 'Compare it with its sheet.',
  },
  nothingAside: 'Nothing has been set aside.',
  wrongPin: 'That is not the PIN of any vault that was set aside.',
  damagedAside: '{{name}} is damaged, and stays aside.',
  storedAgain: '{{name}} has been stored again since, so its earlier value stays aside.',
  damagedLock: {
    text: 'That belongs to this loom, but what it should open is damaged in the database. Nothing was changed.',
    advice: 'Try another backup.',
  },
  keyOrShare: 'The key or share',
  share: 'Share {{number}}',
  strayShare: {
    text: 'Share {{number}} is from another set than share 1. Nothing was changed.',
    advice: 'Shares of one set begin with the same eight digits.',
  },
  givenTwice: ', as one was given twice',
  tooFewShares: {
    text: 'Too few shares: {{threshold}} are needed, and this is only {{count}}{{repeated}}. Nothing was changed.',
    advice: 'Get {{missing}} more from the other trustees.',
  },
  foreignKey: 'That belongs to another loom, or to an earlier or later choice of succession.',
  noRecovery: 'This loom has no recovery key and no shares.',
  opensNothing: {
    text: '{{cause}} Nothing was changed.',
    advice:
      'A key opens the backups that were made while it was in force. Try the newest sheet, or another backup.',
  },
  resetAtMachine: 'The PIN is reset only at the machine itself, by its owner.',
} as const;
