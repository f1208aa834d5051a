export const backups = {
  notRedacted: '{{path}} could not be redacted, and may still hold it: {{cause}}.',
  thisLoom: 'this loom',
  exists: { text: '{{path}} already exists.', advice: 'Give the backup another name.' },
  notWritten: '{{path}} could not be written: {{cause}}.',
  earlierKeys:
    "The present vault does not open, so the recovery key or shares in force are those of the backup's time.",
  notEarlierPin: 'That is not the PIN of the time of that backup. Nothing was changed.',
  notRestorable: '{{path}} cannot be restored: {{cause}} Nothing was changed.',
  formerUnreadable:
    'The loom that was here cannot be read, so its pauses, its spending and its ids since the backup are not known.',
  stillTrusted: 'This machine may still trust the key of the loom that was here: {{cause}}.',
  thatBackup: 'that backup',
  wrongPin: 'That is not the PIN of {{whose}}. Nothing was changed.',
  needsEarlierPin:
    'Your present PIN does not open the secrets in that backup ({{secrets}}). Nothing was changed.{{causes}}',
  loomInTheWay: 'There is already a loom here, and it belongs to {{name}}. Nothing was changed.',
  usedIds: 'the ids that were used',
  pauses: 'the pauses',
  spending: 'what was spent',
  confidentiality: 'which cards are confidential',
  sessions: 'the sessions',
  pinsAndNotifications: 'the count of wrong PINs and the queued notifications',
  notKept: 'The loom that was here is damaged, so Telar could not keep {{subject}}.',
  settings: 'its settings',
  limits: 'track of its limits',
  notOpened: 'The new loom is in place, but could not be opened. {{loss}}',
} as const;
