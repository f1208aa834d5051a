export const hosts = {
  notASubagent: 'No hook has said that this call is from a subagent.',
  foreignToken: 'That token was not delegated by this session.',
  folderGone: { text: '{{folder}} is gone.', advice: 'Add the project again where it is now.' },
  damagedFile: { text: '{{file}} is damaged.', advice: 'Bring it back from version control, or delete it.' },
} as const;
