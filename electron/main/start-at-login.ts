import { app } from 'electron';
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { isDemo } from './demo.ts';

const inTray = '--in-tray';

// Electron has login items for macOS and Windows. Linux desktops read a folder.
const autostartFile = (): string => join(app.getPath('appData'), 'autostart', 'telar.desktop');

function loginItem(): { path: string; args: string[] } {
  return {
    path: process.execPath,
    args: [...(app.isPackaged ? [] : [app.getAppPath()]), inTray],
  };
}

export function wasStartedAtLogin(): boolean {
  return (
    process.argv.includes(inTray) ||
    (process.platform === 'darwin' && app.getLoginItemSettings().wasOpenedAtLogin)
  );
}

export function startsAtLogin(): boolean {
  return process.platform === 'linux'
    ? existsSync(autostartFile())
    : app.getLoginItemSettings(loginItem()).openAtLogin;
}

export function setStartsAtLogin(starts: boolean): void {
  if (isDemo) return;
  if (process.platform !== 'linux') return app.setLoginItemSettings({ ...loginItem(), openAtLogin: starts });
  if (!starts) return rmSync(autostartFile(), { force: true });
  const { path, args } = loginItem();
  const { TELAR_HOME } = process.env;
  const words = [...(TELAR_HOME ? ['env', `TELAR_HOME=${TELAR_HOME}`] : []), path, ...args];
  mkdirSync(dirname(autostartFile()), { recursive: true });
  writeFileSync(
    autostartFile(),
    `[Desktop Entry]\nType=Application\nName=Telar\nExec=${words.map(desktopWord).join(' ')}\n`,
  );
}

/** A desktop entry is unescaped twice: as a string, and then as a command line. */
function desktopWord(word: string): string {
  return `"${word
    .replaceAll(/["`$\\]/g, '\\$&')
    .replaceAll('\\', '\\\\')
    .replaceAll('%', '%%')}"`;
}
