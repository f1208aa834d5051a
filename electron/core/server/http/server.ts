import { getRequestListener } from '@hono/node-server';
import type { Hono } from 'hono';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { limits } from '#shared/limits.ts';
import { minute } from '#shared/time.ts';
import { build } from '#shared/version.ts';
import type { Env } from './common-routes.ts';

export interface Listening {
  port: number;
  /** Call it once the dispatcher has drained. */
  close(): Promise<void>;
}

/** Rejects when the port is taken. Port 0 is any free one. */
export async function listen(routes: Hono<Env>, port: number): Promise<Listening> {
  const answer = getRequestListener(routes.fetch, { hostname: '127.0.0.1' });
  const server = createServer({ keepAliveTimeout: minute }, (request, response) => {
    // By this header a client knows that it has not reached some other program.
    response.setHeader('Telar-Version', build);
    void answer(request, response);
  });
  server.maxConnections = limits.connections;
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return {
    port: (server.address() as AddressInfo).port,
    async close() {
      const closed = once(server.close(), 'close');
      // The last replies get a moment to leave. Event streams never end by themselves.
      const deadline = setTimeout(() => server.closeAllConnections(), 100);
      await closed;
      clearTimeout(deadline);
    },
  };
}
