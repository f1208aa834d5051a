import { useEffect } from 'react';
import { useTranslation } from 'react-i18next';
import { call } from '#renderer/transport/call.ts';
import type { Language } from '#shared/bridge.ts';

/** Has the core write its own cards in the window's language. */
export function useLanguageOfLoom(): void {
  const language = useTranslation().i18n.language as Language;
  useEffect(() => {
    // Nobody asked for this, so a failure, as on a full disk, is not shown. The next sign-in tries again.
    call('owner.language', { language }).catch(() => {});
  }, [language]);
}
