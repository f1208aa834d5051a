export const actionPackNames = [
  'git',
  'databases',
  'containers',
  'infrastructure',
  'clouds',
  'publishing',
  'system',
] as const;
export const privatePackNames = ['environment', 'keys', 'logins'] as const;
export const packNames = [...actionPackNames, ...privatePackNames] as const;

export type PackName = (typeof packNames)[number];
