import { setting } from '#db/settings.ts';

/** The origin at which the owner reaches Telar from elsewhere, and the loopback port that it is forwarded to. */
export const remoteAddress = setting<{ url: string; port: number } | null>('remote address');
