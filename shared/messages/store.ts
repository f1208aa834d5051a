export const store = {
  diskFull:
    '{{name}} cannot be written, as when its disk is full: {{cause}}. This call changed nothing, and no earlier one is lost.',
  damaged: '{{file}} is damaged: {{cause}}.',
  unopenable: '{{file}} cannot be opened: {{cause}}.',
  readOnly: 'The loom cannot be written, because this user may not write to {{files}}.',
  foreign: '{{name}} is the database of another program.',
  newer: {
    text: '{{name}} was written by a newer Telar: it has format {{version}}, and this one knows {{newestKnown}}.',
    advice: 'It was left as it is. Upgrade Telar.',
  },
  notMigrated: {
    text: '{{name}} could not be brought from format {{version}} to {{newest}}: {{cause}}.',
    advice: 'Nothing in it has changed, so the Telar that wrote it still opens it.',
  },
  foreignCursor: 'cursor: is not one that this list gave.',
} as const;
