import { dialog, ipcMain, shell, type BrowserWindow } from 'electron';
import { isSafeLink, type Requests } from '#shared/bridge.ts';
import type { CoreSupervisor } from './core-supervisor.ts';
import { openDemo } from './demo.ts';
import { openLaunch } from './open-launch.ts';
import { isPage } from './page.ts';
import { setStartsAtLogin, startsAtLogin } from './start-at-login.ts';
import { speak } from './words.ts';

export function answerRequests(window: BrowserWindow, core: CoreSupervisor): void {
  handleFromPage(window, {
    call: (call) => core.call(call),
    coreState: async () => core.state,
    startCore: async () => core.start(),
    setLanguage: async (language) => speak(language),
    openDemo: async () => openDemo(),
    openLaunch: (request) => openLaunch(core, request),
    startsAtLogin: async () => startsAtLogin(),
    setStartsAtLogin: async (starts) => setStartsAtLogin(starts),
    async pickPath(kind) {
      const { filePaths } = await dialog.showOpenDialog(window, {
        properties: [kind === 'folder' ? 'openDirectory' : 'openFile', 'showHiddenFiles'],
      });
      return filePaths[0];
    },
    async openLink(url) {
      if (!isSafeLink(url)) throw new Error('Only web and mail links can be opened.');
      await shell.openExternal(new URL(url).href);
    },
  });
}

/** The only use of ipcMain: it answers the top frame of Telar's own page, and nobody else. */
function handleFromPage(window: BrowserWindow, handlers: Requests): void {
  for (const [channel, handler] of Object.entries(handlers)) {
    ipcMain.handle(channel, ({ senderFrame }, ...args: unknown[]) => {
      if (senderFrame !== window.webContents.mainFrame || !isPage(senderFrame.url))
        throw new Error(`Refused "${channel}" from a page that is not Telar's.`);
      return handler(...args);
    });
  }
}
