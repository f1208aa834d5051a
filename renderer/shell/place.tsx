import { useEffect } from 'react';
import { transport } from '#renderer/transport/transport.ts';
import { amendAddress, presentAddress, useAddress, visit, type Address } from '#renderer/ui/address.ts';
import { showDialog } from '#renderer/ui/dialog.tsx';
import type { Navigation } from '#renderer/ui/navigation.ts';

export type SignedIn = typeof import('./signed-in.ts');
export const loadSignedIn = (): Promise<SignedIn> => import('./signed-in.ts');

function go(screen: string, item?: string, choices?: Address): void {
  const present = presentAddress();
  visit({ ...(present.screen === screen && present), screen, item, ...choices });
}

async function open(id: string): Promise<void> {
  const { screens, NodeDialog } = await loadSignedIn();
  const home = screens.find(({ opens }) => opens?.test(id));
  if (home) go(home.id, id);
  else showDialog(<NodeDialog id={id} />);
}

/** It is followed before the sign-in too, so that a notification clicked then still leads to its item. */
export function usePlace(): Navigation {
  const { screen = 'today', item, open: linked } = useAddress();
  // The link of a notification knows an id, and not which screen shows it.
  useEffect(() => {
    if (linked === undefined) return;
    amendAddress({ open: undefined });
    void open(linked);
  }, [linked]);
  useEffect(() => transport.listen((heard) => heard.type === 'open' && void open(heard.id)), []);
  return {
    screen,
    item,
    go,
    open: (id) => void open(id),
    select: (selected) => amendAddress({ item: selected }),
  };
}
