/** The rooms of electron/core, lowest first. The linter lets each import only from those before it. */
export const rooms = [
  'kernel',
  'identity',
  'loom',
  'code',
  'queue',
  'oversight',
  'guard',
  'vault',
  'hosts',
  'upkeep',
  'digest',
  'server',
];
