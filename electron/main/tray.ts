import { app, Menu, nativeImage, Tray, type NativeImage } from 'electron';
import { coalesce } from '#shared/coalesce.ts';
import type { Reply } from '#shared/operations/index.ts';
import { topics, type Topic } from '#shared/topics.ts';
import type { CoreSupervisor } from './core-supervisor.ts';
import waitingIcon from './images/tray-waiting.png?inline';
import idleIcon from './images/tray.png?inline';
import { languageChanges, words } from './words.ts';

const recountPauseMs = 250;

function trayImage(dataURL: string): NativeImage {
  const image = nativeImage.createEmpty();
  image.addRepresentation({ dataURL, scaleFactor: 2 });
  return image;
}

export function installTray(core: CoreSupervisor, open: () => void): void {
  const tray = new Tray(trayImage(idleIcon));
  tray.on('click', open);
  let shown = '';
  const pauseAll = (): void => void core.call({ operation: 'agent.pause', input: {} });

  function show({ waiting, paused }: Pick<Reply<'core.status'>, 'waiting' | 'paused'>): void {
    const text = words();
    const state = `${text.waiting(waiting)} ${paused}`;
    if (state === shown || tray.isDestroyed()) return;
    shown = state;
    tray.setImage(trayImage(waiting > 0 ? waitingIcon : idleIcon));
    tray.setToolTip(`Telar: ${text.waiting(waiting)}`);
    tray.setTitle(waiting > 0 ? String(waiting) : '');
    tray.setContextMenu(
      Menu.buildFromTemplate([
        { label: text.waiting(waiting), enabled: false },
        { label: text.open, click: open },
        // Anyone at the machine may pull the brake. Releasing it takes the PIN, and so the window.
        paused ? { label: text.paused, click: open } : { label: text.pauseAll, click: pauseAll },
        { type: 'separator' },
        { label: text.quit, role: 'quit' },
      ]),
    );
    app.setBadgeCount(waiting);
  }

  let followed: readonly Topic[] = topics;
  const recount = coalesce(recountPauseMs, async () => {
    const outcome = await core.call({ operation: 'core.status', input: {} });
    if (!outcome.ok) return;
    followed = outcome.topics ?? topics;
    show(outcome.reply as Reply<'core.status'>);
  });
  show({ waiting: 0, paused: false });
  core.on('state', recount).on('event', (event) => {
    if (event.type === 'refresh' && event.topics.some((topic) => followed.includes(topic))) recount();
  });
  languageChanges.on('change', recount);
}
