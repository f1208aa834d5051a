import type { Call } from '#core/kernel/dispatch/call.ts';
import { Occasion } from '#core/kernel/dispatch/occasion.ts';
import { setting } from '#db/settings.ts';
import type { Reader } from '#db/store.ts';
import type { Language } from '#shared/bridge.ts';

// A message travels as a key, and the window words it. What Telar writes on a card or in a request is text like
// anyone's, to be edited and searched, so it is written in the language that the owner reads.

export type Translated<Text> = Record<Language, Text>;

const chosenLanguage = setting<Language>('owner language');

export const languageChanged = new Occasion<{ former: Language }>();

export function ownersLanguage(db: Reader): Language {
  return chosenLanguage.read(db) ?? 'en';
}

export function chooseLanguage(call: Call, language: Language): void {
  const former = ownersLanguage(call.db);
  if (language === former) return;
  chosenLanguage.write(call.db, language);
  languageChanged.raise(call, { former });
}
