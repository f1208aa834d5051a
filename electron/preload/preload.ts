import { contextBridge, ipcRenderer } from 'electron';
import { announcementChannel, type Announcement, type Bridge, type Requests } from '#shared/bridge.ts';

function request<Name extends keyof Requests>(name: Name): Requests[Name] {
  return (...args: unknown[]) => ipcRenderer.invoke(name, ...args);
}

const bridge: Bridge = {
  call: request('call'),
  coreState: request('coreState'),
  startCore: request('startCore'),
  pickPath: request('pickPath'),
  openLink: request('openLink'),
  setLanguage: request('setLanguage'),
  openDemo: request('openDemo'),
  openLaunch: request('openLaunch'),
  startsAtLogin: request('startsAtLogin'),
  setStartsAtLogin: request('setStartsAtLogin'),
  listen(listener) {
    // The IPC event stays here: it would hand the page the whole of ipcRenderer.
    const forward = (_event: unknown, announcement: Announcement): void => listener(announcement);
    ipcRenderer.on(announcementChannel, forward);
    return () => void ipcRenderer.off(announcementChannel, forward);
  },
};

contextBridge.exposeInMainWorld('telar', bridge);
