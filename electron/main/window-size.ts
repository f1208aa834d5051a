import { app, screen, type BrowserWindow } from 'electron';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

interface WindowSize {
  width: number;
  height: number;
  maximized: boolean;
}

const firstSize: WindowSize = { width: 1280, height: 820, maximized: false };

function sizeFile(): string {
  return join(app.getPath('userData'), 'window-size.json');
}

function savedSize(): WindowSize {
  try {
    return { ...firstSize, ...(JSON.parse(readFileSync(sizeFile(), 'utf8')) as WindowSize) };
  } catch {
    return firstSize;
  }
}

/** The last size, cut down to the present display. The position is left to the system. */
export function rememberedSize(): WindowSize {
  const { width, height, maximized } = savedSize();
  const room = screen.getPrimaryDisplay().workAreaSize;
  return { width: Math.min(width, room.width), height: Math.min(height, room.height), maximized };
}

export function rememberSize(window: BrowserWindow): void {
  const { width, height } = window.getNormalBounds();
  const size: WindowSize = { width, height, maximized: window.isMaximized() };
  try {
    writeFileSync(sizeFile(), JSON.stringify(size));
  } catch (error) {
    // A full disk must not keep the window from closing.
    console.error(error);
  }
}
