import { useEffect, useEffectEvent, type ReactNode, useLayoutEffect } from 'react';
import { todayScreen } from '#renderer/digest/today/today-screen.tsx';
import type { Status } from '#renderer/identity/owner/status.ts';
import { useLanguageOfLoom } from '#renderer/settings/language-of-loom.ts';
import { readPagesAhead } from '#renderer/transport/queries.ts';
import { transport } from '#renderer/transport/transport.ts';
import { Contained } from '#renderer/ui/contained.tsx';
import { Dialogs } from '#renderer/ui/dialog.tsx';
import { useKeys } from '#renderer/ui/keys.ts';
import { useNavigation } from '#renderer/ui/navigation.ts';
import { FailureToast } from '#renderer/ui/toast.tsx';
import { PinNotice } from '#renderer/vault/succession/pin-notice.tsx';
import type { MenuAction } from '#shared/bridge.ts';
import { keysAction } from './keys-sheet.tsx';
import { searchAction } from './palette.tsx';
import { actions, screens } from './registry.ts';
import styles from './shell.module.css';
import { Sidebar } from './sidebar.tsx';

const everyAction = [...actions, searchAction, keysAction];

export function Workspace({ status }: { status: Status }): ReactNode {
  const { screen, go } = useNavigation();
  const { View } = screens.find(({ id }) => id === screen) ?? todayScreen;

  useLanguageOfLoom();
  // The queue is where the owner goes next, and its rows would wait behind all that Today asks for.
  useLayoutEffect(() => readPagesAhead('work.list', {}), []);
  useKeys({
    ...Object.fromEntries(screens.map(({ id, key }) => [`g ${key}`, () => go(id)])),
    ...Object.fromEntries(everyAction.flatMap(({ key, perform }) => (key ? [[key, perform]] : []))),
  });
  const choose = useEffectEvent((chosen: MenuAction) => {
    if (chosen === 'settings') go(chosen);
    else if (chosen === 'back' || chosen === 'forward') history[chosen]();
    else everyAction.find(({ id }) => id === chosen)?.perform();
  });
  useEffect(() => transport.listen((heard) => heard.type === 'action' && choose(heard.action)), []);

  return (
    <div className={styles.workspace}>
      <title>{status.waiting > 0 ? `(${status.waiting}) Telar` : 'Telar'}</title>
      <Contained>
        <Sidebar status={status} />
      </Contained>
      <main className={styles.main}>
        <Contained>
          <PinNotice />
        </Contained>
        <Contained key={screen}>
          <View />
        </Contained>
        <FailureToast />
      </main>
      <Dialogs />
    </div>
  );
}
