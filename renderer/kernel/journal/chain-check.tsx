import { ShieldAlert, ShieldCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useWrite } from '#renderer/transport/queries.ts';
import { Button } from '#renderer/ui/button.tsx';
import { Badge } from '#renderer/ui/marks.tsx';
import { reportFailure } from '#renderer/ui/toast.tsx';

/** It reads the whole journal, so it runs when asked and not on every change. */
export function ChainCheck({ onShowEntry }: { onShowEntry: (seq: number) => void }): ReactNode {
  const { t } = useTranslation();
  const { data: verdict, isPending, mutateAsync } = useWrite('audit.verify');
  const brokenAt = verdict?.brokenAt;
  return (
    <>
      <output>
        {verdict?.ok && <Badge tone="success">{t('journal.sound', { count: verdict.entries })}</Badge>}
        {brokenAt !== undefined && (
          <Button variant="danger" icon={ShieldAlert} onPress={() => onShowEntry(brokenAt)}>
            {t('journal.broken', { seq: brokenAt })}
          </Button>
        )}
      </output>
      <Button icon={ShieldCheck} isPending={isPending} onPress={() => reportFailure(mutateAsync({}))}>
        {t('journal.check')}
      </Button>
    </>
  );
}
