import { serveStatic } from '@hono/node-server/serve-static';
import { Hono } from 'hono';
import { join } from 'node:path';
import { contentSecurityPolicy } from '#shared/bridge.ts';

/** The window's own page, for a browser. It holds no data and no key: all that it shows comes after the PIN. */
export function pageRoutes(): Hono {
  // The core is built into a folder beside the page's, both for the command and for the app.
  const root = join(import.meta.dirname, '..', 'renderer');
  return new Hono().on('GET', ['/', '/assets/*'], (context, next) => {
    context.header('Content-Security-Policy', contentSecurityPolicy);
    context.header('X-Content-Type-Options', 'nosniff');
    context.header('Cache-Control', 'no-cache');
    return serveStatic({ root })(context, next);
  });
}
