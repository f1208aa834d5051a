import { ShieldOff } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useRead, useWrite } from '#renderer/transport/queries.ts';
import { Button } from '#renderer/ui/button.tsx';
import { Faint, Isolated } from '#renderer/ui/marks.tsx';
import { Callout } from '#renderer/ui/states.tsx';
import { Time } from '#renderer/ui/time.tsx';
import { minute } from '#shared/time.ts';
import { nameOf } from './session-name.tsx';

export function UnguardedSessions(): ReactNode {
  const { t } = useTranslation();
  // A session that never calls leaves no event, only the host's own records.
  const { data } = useRead('session.unguarded', {}, { refetchInterval: minute });
  const acknowledgement = useWrite('session.acknowledge');
  if (!data?.items.length) return null;
  return (
    <Callout
      tone="danger"
      icon={ShieldOff}
      role="status"
      action={<Button onPress={() => acknowledgement.mutate({})}>{t('watch.seen')}</Button>}
    >
      <p>{t('watch.ranUnguarded', { count: data.items.length })}</p>
      <ul>
        {data.items.map((each) => (
          <li key={each.session} title={each.folder}>
            <Isolated>{nameOf(each)}</Isolated>{' '}
            <Faint>
              <Time at={each.at} />
            </Faint>
          </li>
        ))}
      </ul>
    </Callout>
  );
}
