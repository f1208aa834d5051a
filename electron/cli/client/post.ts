import { connect } from 'node:net';
import { TelarError, type Failure, type Outcome } from '#shared/errors.ts';

/**
 * Posts JSON over a bare socket, because loading node:http or fetch would cost more than the call itself.
 * HTTP/1.0 keeps the reply unchunked and ends it with the connection. Rejects unless a core answered in whole.
 */
export function post(
  url: string,
  path: string,
  headers: Record<string, string>,
  input: unknown,
  timeout = 0,
): Promise<Outcome> {
  const host = url.slice(url.indexOf('//') + 2);
  const [address, port] = host.split(':');
  const body = JSON.stringify(input);
  const lines = Object.entries({ ...headers, Host: host, 'Content-Length': Buffer.byteLength(body) }).map(
    ([name, value]) => `${name}: ${value}\r\n`,
  );

  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let failure = new Error('What listens on its port is not a core');
    const socket = connect({ host: address, port: Number(port), timeout });
    socket.write(`POST ${path} HTTP/1.0\r\n${lines.join('')}\r\n${body}`);
    socket.on('data', (chunk: Buffer) => chunks.push(chunk));
    socket.on('timeout', () =>
      socket.destroy(new TelarError('unreachable', 'The core did not answer in time.', 'telar status')),
    );
    socket.on('error', (error) => (failure = error));
    const finish = (): void => {
      const outcome = parseResponse(Buffer.concat(chunks).toString());
      if (outcome === undefined) reject(failure);
      else resolve(outcome);
    };
    // Shutting down our own half politely would take another two milliseconds.
    socket.on('end', () => socket.destroy()).on('close', finish);
  });
}

function parseResponse(response: string): Outcome | undefined {
  const headerEnd = response.indexOf('\r\n\r\n');
  if (!/^telar-version:/im.test(response.slice(0, headerEnd))) return undefined;
  try {
    const body: unknown = JSON.parse(response.slice(headerEnd));
    return /^HTTP\S+ 200/.test(response)
      ? { ok: true, reply: body }
      : { ok: false, error: (body as { error: Failure }).error };
  } catch {
    return undefined;
  }
}
