import { app, net, protocol } from 'electron';
import { join, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import { contentSecurityPolicy } from '#shared/bridge.ts';

const scheme = 'telar';
const pageFolder = join(import.meta.dirname, '..', 'renderer');

const developmentUrl = app.isPackaged ? undefined : process.env.TELAR_RENDERER_URL;
export const pageUrl = developmentUrl ?? `${scheme}://app/index.html`;

/** The query names a place within the page. */
export function isPage(url: string): boolean {
  return new URL(pageUrl).href === url.split(/[?#]/)[0];
}

/** Must run before the app is ready. */
export function registerPageScheme(): void {
  protocol.registerSchemesAsPrivileged([
    { scheme, privileges: { standard: true, secure: true, codeCache: true } },
  ]);
}

export function servePage(): void {
  protocol.handle(scheme, async (request) => {
    const file = join(pageFolder, new URL(request.url).pathname);
    if (!file.startsWith(pageFolder + sep)) return new Response(null, { status: 404 });
    const found = await net.fetch(pathToFileURL(file).href);
    const headers = new Headers(found.headers);
    headers.set('Content-Security-Policy', contentSecurityPolicy);
    return new Response(found.body, { headers });
  });
}
