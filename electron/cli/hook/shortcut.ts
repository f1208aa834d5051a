import type { AgentHost, HookScope, Printed } from '#shared/hosts.ts';
import { second } from '#shared/time.ts';
import { build } from '#shared/version.ts';
import { headersFor } from '../client/call-core.ts';
import { liveEndpoint } from '../client/home.ts';
import type { Identity } from '../client/identity.ts';
import { post } from '../client/post.ts';

export interface Hook {
  host: AgentHost;
  scope: HookScope;
  cwd: string | undefined;
}

/** The session that the user has chosen for a whole host, in place of the host's own. */
export function chosenIdentity(): Identity {
  const { TELAR_TOKEN, TELAR_SESSION } = process.env;
  return TELAR_TOKEN ? { bearer: TELAR_TOKEN } : { session: TELAR_SESSION || undefined };
}

/** Hands the event to a live core, as the launcher does with curl. Anything but a clear answer gives nothing. */
export async function askShortcut({ host, scope, cwd }: Hook, event: unknown): Promise<Printed | undefined> {
  const endpoint = liveEndpoint();
  if (endpoint === undefined) return undefined;
  const headers = {
    ...headersFor(endpoint, { identity: { ...chosenIdentity(), cwd } }),
    Accept: 'application/json',
    'Telar-Version': build,
  };
  const path = `/hooks/${host}?${scope}`;
  const answer = await post(endpoint.url, path, headers, event, { timeout: 4 * second }).catch(
    () => undefined,
  );
  return answer?.ok ? (answer.reply as { printed?: Printed }).printed : undefined;
}
