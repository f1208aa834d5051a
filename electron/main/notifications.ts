import { Notification } from 'electron';
import type { CoreSupervisor } from './core-supervisor.ts';
import { words } from './words.ts';

/** A notification names ids and never what an agent wrote, because a locked screen shows it too. */
export function notifyOfWaiting(core: CoreSupervisor, open: (id: string) => void): void {
  // A notification that is garbage collected no longer reports its click.
  const onScreen = new Set<Notification>();

  core.on('event', (event) => {
    if (event.type !== 'waiting') return;
    const body = event.id === event.work ? event.work : `${event.id} · ${event.work}`;
    const notification = new Notification({ title: words()[event.kind], body });
    const forget = (): void => void onScreen.delete(notification);
    notification.on('click', () => open(event.id));
    notification.on('click', forget).on('close', forget).on('failed', forget);
    onScreen.add(notification);
    notification.show();
  });
}
