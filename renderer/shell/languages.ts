import i18next from 'i18next';
import { initReactI18next } from 'react-i18next';
import * as agents from '#renderer/agents/translations.ts';
import * as approvals from '#renderer/approvals/translations.ts';
import * as authorship from '#renderer/authorship/translations.ts';
import * as imports from '#renderer/imports/translations.ts';
import * as journal from '#renderer/journal/translations.ts';
import * as nodes from '#renderer/nodes/translations.ts';
import * as notify from '#renderer/notify/translations.ts';
import * as owner from '#renderer/owner/translations.ts';
import * as projects from '#renderer/projects/translations.ts';
import * as proposals from '#renderer/proposals/translations.ts';
import * as queue from '#renderer/queue/translations.ts';
import * as setup from '#renderer/setup/translations.ts';
import * as today from '#renderer/today/translations.ts';
import * as ui from '#renderer/ui/translations.ts';
import * as shell from './translations.ts';

/** A feature's keys begin with its name here, as in `queue.title`. */
const features = {
  agents,
  approvals,
  authorship,
  imports,
  journal,
  nodes,
  notify,
  owner,
  projects,
  proposals,
  queue,
  setup,
  shell,
  today,
  ui,
};

declare module 'i18next' {
  interface CustomTypeOptions {
    resources: { translation: { [Name in keyof typeof features]: (typeof features)[Name]['en'] } };
  }
}

export async function startTranslations(): Promise<void> {
  const language = navigator.language.startsWith('es') ? 'es' : 'en';
  const translation = Object.fromEntries(
    Object.entries(features).map(([name, texts]) => [name, texts[language]]),
  );
  document.documentElement.lang = language;
  await i18next.use(initReactI18next).init({
    lng: language,
    resources: { [language]: { translation } },
    // React escapes what it renders.
    interpolation: { escapeValue: false },
  });
}
