import { unwrap } from '#shared/errors.ts';
import type { Endpoint } from '#shared/folders.ts';
import type { Reply } from '#shared/operations/index.ts';
import { headersFor } from '../client/call-core.ts';
import type { Identity } from '../client/identity.ts';
import type { Client } from '../client/index.ts';
import { post } from '../client/post.ts';
import { language } from './language.ts';
import type { DemoMachine } from './machine.ts';

export interface Cast {
  owner: Client;
  builder: Client;
  operator: Client;
  pricer: Client;
  reviewer: Client;
  cron: Client;
  delegate: (token: string) => Client;
}

/** They call over HTTP like any script, but at this endpoint alone: the usual client would find the user's loom. */
export async function castOf(endpoint: Endpoint, machine: DemoMachine, signal: AbortSignal): Promise<Cast> {
  function client(who: Identity): Client {
    const headers = headersFor(endpoint, { identity: { ...who, cwd: machine.project } });
    return async (operation, input) => {
      signal.throwIfAborted();
      return unwrap(await post(endpoint.url, `/v1/${operation}`, headers, input)) as Reply<typeof operation>;
    };
  }
  const { token: bearer } = await client({})('owner.login', { pin: machine.pin });
  const owner = client({ bearer });
  await owner('owner.language', { language });
  return {
    owner,
    builder: client({ session: 'builder', host: 'claude' }),
    operator: client({ session: 'operator', host: 'codex' }),
    pricer: client({ session: 'pricer', host: 'claude' }),
    reviewer: client({ session: 'reviewer', host: 'codex' }),
    cron: client({ session: 'cron' }),
    delegate: (token) => client({ bearer: token }),
  };
}
