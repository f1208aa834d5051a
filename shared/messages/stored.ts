import { wordingOf, type Said, type Wording } from '../wording.ts';
import { inEnglish } from './say.ts';

/** For the column beside the one that holds the text. */
export function wordingColumn(said: Said | undefined): string | null {
  const wording = wordingOf(said);
  return wording ? JSON.stringify(wording) : null;
}

/** A wording counts only while it says what the text says, so that it cannot bring back what was cut or redacted. */
export function storedWording(
  text: string | null,
  stored: string | Wording | null | undefined,
): Wording | undefined {
  const wording = typeof stored === 'string' ? (JSON.parse(stored) as Wording) : stored;
  return wording && inEnglish(wording) === text ? wording : undefined;
}
