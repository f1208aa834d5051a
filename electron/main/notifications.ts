import { Notification, powerMonitor } from 'electron';
import type { Reply } from '#shared/operations/index.ts';
import { day, hour } from '#shared/time.ts';
import type { CoreSupervisor } from './core-supervisor.ts';
import { words } from './words.ts';

// A notification that is garbage collected no longer reports its click.
const onScreen = new Set<Notification>();

function notify(title: string, body: string, onClick: () => void): void {
  const notification = new Notification({ title, body });
  const forget = (): void => void onScreen.delete(notification);
  notification.on('click', onClick);
  notification.on('click', forget).on('close', forget).on('failed', forget);
  onScreen.add(notification);
  notification.show();
}

/** A notification names ids and never what an agent wrote, because a locked screen shows it too. */
export function notifyOfWaiting(core: CoreSupervisor, open: (id: string) => void): void {
  core.on('event', (event) => {
    if (event.type !== 'waiting') return;
    const body = event.id === event.work ? event.work : `${event.id} · ${event.work}`;
    notify(words()[event.kind], body, () => open(event.id));
  });
}

/** Falling due is no event, so it is asked for. The reminder comes once a day at most. */
export function remindOfCleanUp(core: CoreSupervisor, open: () => void): void {
  let remindedAt = -Infinity;
  async function remind(): Promise<void> {
    const outcome = await core.call({ operation: 'core.status', input: {} });
    const isDue = outcome.ok && (outcome.reply as Reply<'core.status'>).collectorDue;
    if (!isDue || Date.now() - remindedAt < day) return;
    remindedAt = Date.now();
    notify(words().cleanUp, words().cleanUpHint, open);
  }
  const check = (): void => void remind();
  core.on('state', check);
  powerMonitor.on('resume', check);
  setInterval(check, hour).unref();
}
