import { homedir } from 'node:os';
import { isAbsolute, relative, sep } from 'node:path';
import { TelarError } from '#shared/errors.ts';
import { say } from '#shared/messages/say.ts';
import { realPath } from './checkout.ts';

/** A path as a caller gave it. A shell has already put the home folder for `~`, and the window has not. */
export function admitPath(given: string): string {
  const path = given.replace(/^~(?=[\\/]|$)/, () => homedir());
  expectInsideDemo(path);
  return path;
}

/** The demo's core takes a temporary folder for the user's home. What it wrote anywhere else would outlive it. */
export function expectInsideDemo(path: string): void {
  if (process.env.TELAR_DEMO_PIN === undefined) return;
  const way = relative(realPath(homedir()), realPath(path));
  if (way.split(sep)[0] !== '..' && !isAbsolute(way)) return;
  throw new TelarError('forbidden', say('kernel.outsideDemo', { path }));
}
