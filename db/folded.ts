/** For comparing without regard to case or accents, which SQLite does only for ASCII. Statements have it by this name. */
export function folded(text: string): string {
  return text.normalize('NFD').replaceAll(/\p{M}/gu, '').toLowerCase();
}
