/** By level, from 0. */
export const levelNames = ['supervised', 'standard', 'trusted'] as const;
export type LevelName = (typeof levelNames)[number];

export function levelName(level: number): LevelName {
  return levelNames[level] ?? 'standard';
}
