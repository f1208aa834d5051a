import { once } from 'node:events';
import { Agent, request, type IncomingMessage } from 'node:http';
import { json } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';
import type { Endpoint } from '#shared/folders.ts';
import type { Output } from '#shared/operations/index.ts';
import { headersFor } from '../client/call-core.ts';
import { liveEndpoint } from '../client/home.ts';
import type { FindSecrets } from './other-secrets.ts';

const attempts = 5;
const retryInterval = 100;

// The default agent may follow HTTP_PROXY, and output must not leave the machine.
const agent = new Agent({ keepAlive: true });

async function ask(endpoint: Endpoint, bytes: string): Promise<Output<'command.mask'> | undefined> {
  const asking = request(`${endpoint.url}/mask`, {
    method: 'POST',
    agent,
    headers: headersFor(endpoint, {}),
  });
  const [response] = (await once(asking.end(bytes, 'latin1'), 'response')) as [IncomingMessage];
  const reply = await json(response);
  return response.statusCode === 200 ? (reply as Output<'command.mask'>) : undefined;
}

/** A core that has ended has locked the vault, so there is nothing left to find, and the output goes on. */
export const findInCore: FindSecrets = async (bytes) => {
  for (let attempt = 0; attempt < attempts; attempt++) {
    const endpoint = liveEndpoint();
    if (endpoint === undefined) break;
    const reply = await ask(endpoint, bytes).catch(() => undefined);
    if (reply !== undefined) return reply.found;
    await setTimeout(retryInterval);
  }
  return [];
};
