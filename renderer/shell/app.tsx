import { RefreshCw } from 'lucide-react';
import { useEffect, useEffectEvent, useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { OwnerGate } from '#renderer/identity/owner/owner-gate.tsx';
import { Welcome } from '#renderer/identity/owner/welcome.tsx';
import { coreState } from '#renderer/transport/live-updates.ts';
import { useObservable } from '#renderer/transport/observable.ts';
import { transport } from '#renderer/transport/transport.ts';
import { showDialog } from '#renderer/ui/dialog.tsx';
import { NavigationContext, type Navigation } from '#renderer/ui/navigation.ts';
import { Callout, Problem } from '#renderer/ui/states.tsx';
import { TelarError } from '#shared/errors.ts';
import styles from './shell.module.css';

type SignedIn = typeof import('./signed-in.ts');
const loadSignedIn = (): Promise<SignedIn> => import('./signed-in.ts');

/** The place is kept above the sign-in, so that a notification clicked before it still leads to its item. */
function usePlace(): Navigation {
  const [{ screen, item }, setPlace] = useState<{ screen: string; item?: string }>({ screen: 'today' });

  async function find(id: string): Promise<void> {
    const { screens, NodeDialog } = await loadSignedIn();
    const home = screens.find(({ opens }) => opens?.test(id));
    if (home) setPlace({ screen: home.id, item: id });
    else showDialog(<NodeDialog id={id} />);
  }
  const open = (id: string): void => void find(id);
  const openAnnounced = useEffectEvent(open);
  useEffect(() => transport.listen((heard) => heard.type === 'open' && openAnnounced(heard.id)), []);

  return {
    screen,
    item,
    open,
    go: (to, selected) => setPlace({ screen: to, item: selected }),
    select: (selected) => setPlace({ screen, item: selected }),
  };
}

export function App(): ReactNode {
  const { t } = useTranslation();
  const core = useObservable(coreState);
  const place = usePlace();
  const [signedIn, setSignedIn] = useState<SignedIn>();
  useEffect(() => void loadSignedIn().then(setSignedIn), []);

  if (core.phase === 'failed')
    return (
      <Welcome title={t('shell.failed')}>
        <Problem error={TelarError.from(core.failure)} onRetry={transport.startCore} />
      </Welcome>
    );
  return (
    <NavigationContext value={place}>
      <OwnerGate steps={signedIn?.firstRunSteps ?? []}>
        {(status) => signedIn && <signedIn.Workspace status={status} />}
      </OwnerGate>
      {core.phase === 'restarting' && (
        <div className={styles.banner}>
          <Callout tone="attention" icon={RefreshCw} role="alert">
            {t('shell.restarting')}
          </Callout>
        </div>
      )}
    </NavigationContext>
  );
}
