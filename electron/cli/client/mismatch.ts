import type { Endpoint } from '#shared/folders.ts';
import type { Output } from '#shared/operations/index.ts';
import { second } from '#shared/time.ts';
import { build, version } from '#shared/version.ts';
import { post } from './post.ts';

let hasWarned = false;

/**
 * Deals with a core of another build, and says whether it was stopped. Only an older version is replaced, so that two
 * installations never take turns, and only a core that nobody started by hand.
 */
export async function reconcile(
  { url, key }: Endpoint,
  coreBuild: string,
  mayReplace: boolean,
): Promise<boolean> {
  if (hasWarned) return false;
  hasWarned = true;
  const order = (coreBuild.split('+')[0] ?? '').localeCompare(version, 'en', { numeric: true });
  const mismatch = `the core is Telar ${coreBuild}, and this command is ${build}`;
  const ask = (operation: string): ReturnType<typeof post> =>
    post(url, `/v1/${operation}`, { Authorization: `Bearer ${key}` }, {}, { timeout: 5 * second });

  if (order < 0 && mayReplace) {
    const status = await ask('core.status');
    if (status.ok && (status.reply as Output<'core.status'>).onDemand && (await ask('core.stop')).ok) {
      console.error(`telar: ${mismatch}. Replacing the core.`);
      return true;
    }
  }
  const fix =
    order > 0
      ? 'Upgrade this command.'
      : 'Its owner replaces it with `telar stop`: the next call starts the new one.';
  console.error(`telar: ${mismatch}. ${fix}`);
  return false;
}
