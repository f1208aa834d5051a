import type { Bridge, Transport } from '#shared/bridge.ts';
import { httpTransport } from './http.ts';

declare global {
  interface Window {
    telar?: Bridge;
  }
}

export const isInBrowser = window.telar === undefined;

export const transport: Transport = window.telar ?? httpTransport();
