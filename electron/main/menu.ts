import { app, Menu, shell, type MenuItemConstructorOptions as Item } from 'electron';
import type { MenuAction } from '#shared/bridge.ts';
import { isDemo, openDemo } from './demo.ts';
import { words } from './words.ts';

const separator: Item = { type: 'separator' };

/** Electron names its own items in English only. */
export function roles(...names: (keyof ReturnType<typeof words>['roles'])[]): Item[] {
  return names.map((role) => ({ role, label: words().roles[role] }));
}

export function installMenu(dataFolder: string, perform: (action: MenuAction) => void): void {
  const text = words();
  const onMac = process.platform === 'darwin';
  const only = (condition: boolean, ...items: Item[]): Item[] => (condition ? items : []);
  const item = (label: string, action: MenuAction): Item => ({
    id: action,
    label,
    click: () => perform(action),
  });

  const template: Item[] = [
    ...only(onMac, { role: 'appMenu' }),
    {
      label: text.file,
      submenu: [
        { ...item(text.newWork, 'new-work'), accelerator: 'CmdOrCtrl+N' },
        item(text.addProject, 'add-project'),
        item(text.import, 'import'),
        separator,
        { ...item(text.settings, 'settings'), accelerator: 'CmdOrCtrl+,' },
        separator,
        ...roles('close'),
        ...only(!onMac, { role: 'quit', label: text.quit }),
      ],
    },
    {
      label: text.edit,
      submenu: [...roles('undo', 'redo'), separator, ...roles('cut', 'copy', 'paste', 'selectAll')],
    },
    {
      label: text.view,
      submenu: [
        // The page handles this key itself; the menu only shows it.
        { ...item(text.search, 'search'), accelerator: 'CmdOrCtrl+K', registerAccelerator: false },
        { ...item(text.back, 'back'), accelerator: onMac ? 'Cmd+[' : 'Alt+Left' },
        { ...item(text.forward, 'forward'), accelerator: onMac ? 'Cmd+]' : 'Alt+Right' },
        separator,
        ...roles('resetZoom', 'zoomIn', 'zoomOut', 'togglefullscreen'),
        ...only(!app.isPackaged, separator, { role: 'reload' }, { role: 'toggleDevTools' }),
      ],
    },
    ...only(onMac, { role: 'windowMenu' }),
    {
      role: 'help',
      label: text.help,
      submenu: [
        item(text.keys, 'keys'),
        ...only(!isDemo, { label: text.demo, click: openDemo }),
        { label: text.dataFolder, click: () => void shell.openPath(dataFolder) },
        ...only(!onMac, ...roles('about')),
      ],
    },
  ];
  Menu.setApplicationMenu(Menu.buildFromTemplate(template));
}
