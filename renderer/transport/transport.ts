import type { Bridge } from '#shared/bridge.ts';
import { httpTransport } from './http.ts';

/** What only the app can do. In a browser, paths are typed and the rest is not offered. */
type Native = 'pickPath' | 'openDemo' | 'setLanguage' | 'startsAtLogin' | 'setStartsAtLogin';

/** The page's only way out. */
export type Transport = Omit<Bridge, Native> & Partial<Pick<Bridge, Native>>;

declare global {
  interface Window {
    telar?: Bridge;
  }
}

export const isInBrowser = window.telar === undefined;

export const transport: Transport = window.telar ?? httpTransport();
