import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useRead } from '#renderer/transport/queries.ts';
import { inOrder } from '#renderer/ui/direction.ts';
import { Page, Stack } from '#renderer/ui/layout.tsx';
import { Loaded } from '#renderer/ui/states.tsx';
import styles from './queue.module.css';

export function WorkBriefing({ id }: { id: string }): ReactNode {
  const { t } = useTranslation();
  return (
    <Loaded query={useRead('context.get', { id })}>
      {({ text, tokens }) => (
        <Page label={t('queue.tab.briefing')}>
          <Stack>
            <p>{t('queue.briefingSize', { tokens })}</p>
            <pre className={styles.briefing}>{inOrder(text)}</pre>
          </Stack>
        </Page>
      )}
    </Loaded>
  );
}
