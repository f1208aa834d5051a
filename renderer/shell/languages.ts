import i18next from 'i18next';
import { initReactI18next } from 'react-i18next';
import * as agents from '#renderer/agents/translations.ts';
import * as approvals from '#renderer/approvals/translations.ts';
import * as authorship from '#renderer/authorship/translations.ts';
import * as backups from '#renderer/backups/translations.ts';
import * as collector from '#renderer/collector/translations.ts';
import * as harvest from '#renderer/harvest/translations.ts';
import * as imports from '#renderer/imports/translations.ts';
import * as journal from '#renderer/journal/translations.ts';
import * as loom from '#renderer/loom/translations.ts';
import * as nodes from '#renderer/nodes/translations.ts';
import * as notify from '#renderer/notify/translations.ts';
import * as owner from '#renderer/owner/translations.ts';
import * as projects from '#renderer/projects/translations.ts';
import * as proposals from '#renderer/proposals/translations.ts';
import * as queue from '#renderer/queue/translations.ts';
import * as reports from '#renderer/reports/translations.ts';
import * as runs from '#renderer/runs/translations.ts';
import { languageChoice, languageOf } from '#renderer/settings/language.ts';
import * as settings from '#renderer/settings/translations.ts';
import * as setup from '#renderer/setup/translations.ts';
import * as succession from '#renderer/succession/translations.ts';
import * as today from '#renderer/today/translations.ts';
import { transport } from '#renderer/transport/transport.ts';
import * as ui from '#renderer/ui/translations.ts';
import * as vault from '#renderer/vault/translations.ts';
import type { Language } from '#shared/bridge.ts';
import * as shell from './translations.ts';

/** A feature's keys begin with its name here, as in `queue.title`. */
const features = {
  agents,
  approvals,
  authorship,
  backups,
  collector,
  harvest,
  imports,
  journal,
  loom,
  nodes,
  notify,
  owner,
  projects,
  proposals,
  queue,
  settings,
  runs,
  reports,
  setup,
  shell,
  succession,
  today,
  ui,
  vault,
};

declare module 'i18next' {
  interface CustomTypeOptions {
    resources: { translation: { [Name in keyof typeof features]: (typeof features)[Name]['en'] } };
  }
}

export async function startTranslations(): Promise<void> {
  const textsIn = (language: Language): { translation: object } => ({
    translation: Object.fromEntries(Object.entries(features).map(([name, texts]) => [name, texts[language]])),
  });
  i18next.on('languageChanged', (language) => {
    document.documentElement.lang = language;
    void transport.setLanguage?.(language as Language);
  });
  await i18next.use(initReactI18next).init({
    lng: languageOf(languageChoice()),
    resources: { en: textsIn('en'), es: textsIn('es') },
    // React escapes what it renders.
    interpolation: { escapeValue: false },
  });
}
