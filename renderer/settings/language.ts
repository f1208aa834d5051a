import i18next from 'i18next';
import type { Language } from '#shared/bridge.ts';

export const languageChoices = ['system', 'en', 'es'] as const;
export type LanguageChoice = (typeof languageChoices)[number];

/** It is kept with the page and not in the loom, because the sign-in screen needs it. */
export function languageChoice(): LanguageChoice {
  return languageChoices.find((choice) => choice === localStorage.getItem('language')) ?? 'system';
}

export function languageOf(choice: LanguageChoice): Language {
  if (choice !== 'system') return choice;
  return navigator.language.startsWith('es') ? 'es' : 'en';
}

export function chooseLanguage(choice: LanguageChoice): void {
  localStorage.setItem('language', choice);
  void i18next.changeLanguage(languageOf(choice));
}
