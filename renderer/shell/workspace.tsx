import { Component, useEffect, useEffectEvent, type ReactNode } from 'react';
import type { Status } from '#renderer/identity/owner/status.ts';
import { transport } from '#renderer/transport/transport.ts';
import { Dialogs } from '#renderer/ui/dialog.tsx';
import { useKeys } from '#renderer/ui/keys.ts';
import { useNavigation } from '#renderer/ui/navigation.ts';
import { Problem } from '#renderer/ui/states.tsx';
import { FailureToast } from '#renderer/ui/toast.tsx';
import { PinNotice } from '#renderer/vault/succession/pin-notice.tsx';
import type { MenuAction } from '#shared/bridge.ts';
import { keysAction } from './keys-sheet.tsx';
import { searchAction } from './palette.tsx';
import { actions, screens } from './registry.ts';
import styles from './shell.module.css';
import { Sidebar } from './sidebar.tsx';

const everyAction = [...actions, searchAction, keysAction];

/** A screen that fails to render leaves the sidebar, and so the other screens, in reach. */
class ScreenBoundary extends Component<{ children: ReactNode }, { error?: unknown }> {
  override state: { error?: unknown } = {};

  static getDerivedStateFromError(error: unknown): { error: unknown } {
    return { error };
  }

  override render(): ReactNode {
    if (!this.state.error) return this.props.children;
    return <Problem error={this.state.error} onRetry={() => this.setState({ error: undefined })} />;
  }
}

export function Workspace({ status }: { status: Status }): ReactNode {
  const { screen, go } = useNavigation();
  const View = screens.find(({ id }) => id === screen)?.View;

  useKeys({
    ...Object.fromEntries(screens.map(({ id, key }) => [`g ${key}`, () => go(id)])),
    ...Object.fromEntries(everyAction.flatMap(({ key, perform }) => (key ? [[key, perform]] : []))),
  });
  const choose = useEffectEvent((chosen: MenuAction) => {
    if (chosen === 'settings') go(chosen);
    else everyAction.find(({ id }) => id === chosen)?.perform();
  });
  useEffect(() => transport.listen((heard) => heard.type === 'action' && choose(heard.action)), []);

  return (
    <div className={styles.workspace}>
      <title>{status.waiting > 0 ? `(${status.waiting}) Telar` : 'Telar'}</title>
      <Sidebar status={status} />
      <main className={styles.main}>
        <PinNotice />
        <ScreenBoundary key={screen}>{View && <View />}</ScreenBoundary>
        <FailureToast />
      </main>
      <Dialogs />
    </div>
  );
}
