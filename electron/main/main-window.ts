import { app, BrowserWindow, Menu, nativeImage, nativeTheme } from 'electron';
import { join } from 'node:path';
import { announcementChannel, type Announcement } from '#shared/bridge.ts';
import { isDemo } from './demo.ts';
import icon from './images/icon.png?inline';
import { roles } from './menu.ts';
import { pageUrl } from './page.ts';
import { rememberedSize, rememberSize } from './window-size.ts';

export function createWindow({ show }: { show: boolean }): BrowserWindow {
  const { width, height, maximized } = rememberedSize();
  const window = new BrowserWindow({
    show,
    width,
    height,
    minWidth: 760,
    minHeight: 520,
    autoHideMenuBar: true,
    icon: nativeImage.createFromDataURL(icon),
    // The page's own ground, so that nothing flashes before its first paint.
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#0f1013' : '#f5f5f7',
    webPreferences: {
      preload: join(import.meta.dirname, '..', 'preload', 'preload.cjs'),
      sandbox: true,
      contextIsolation: true,
      spellcheck: false,
    },
  });
  if (maximized && show) window.maximize();
  if (!isDemo) hideInsteadOfClosing(window);

  window.webContents.on('context-menu', (_event, { isEditable, selectionText }) => {
    if (isEditable) Menu.buildFromTemplate(roles('cut', 'copy', 'paste')).popup();
    else if (selectionText) Menu.buildFromTemplate(roles('copy')).popup();
  });
  // The side buttons of a mouse.
  window.on('app-command', (_event, command) => {
    if (command === 'browser-backward') announce(window, { type: 'action', action: 'back' });
    if (command === 'browser-forward') announce(window, { type: 'action', action: 'forward' });
  });
  window.webContents.on('render-process-gone', (_event, { reason }) => {
    if (reason === 'crashed' || reason === 'oom') window.reload();
  });
  void window.loadURL(pageUrl);
  return window;
}

/** Agents go on working while the window is closed, so the app stays in the tray. */
function hideInsteadOfClosing(window: BrowserWindow): void {
  let quitting = false;
  app.on('before-quit', (event) => (quitting = !event.defaultPrevented));
  window.on('close', (event) => {
    rememberSize(window);
    if (quitting) return;
    event.preventDefault();
    window.hide();
  });
}

export function reveal(window: BrowserWindow): void {
  if (window.isDestroyed()) return;
  if (window.isMinimized()) window.restore();
  window.show();
}

export function announce(window: BrowserWindow, announcement: Announcement): void {
  if (!window.isDestroyed()) window.webContents.send(announcementChannel, announcement);
}
