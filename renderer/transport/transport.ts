import type { Bridge } from '#shared/bridge.ts';

/** The page's only way out. A host that has no file dialogs leaves `pickPath` out, and paths are typed. */
export type Transport = Omit<Bridge, 'pickPath'> & Partial<Pick<Bridge, 'pickPath'>>;

declare global {
  interface Window {
    telar: Bridge;
  }
}

export const transport: Transport = window.telar;
