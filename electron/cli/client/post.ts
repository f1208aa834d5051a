import { connect } from 'node:net';
import { PlainError, type Failure, type Outcome } from '#shared/errors.ts';
import { second } from '#shared/time.ts';
import { withoutWording } from '#shared/wording.ts';

export type PostResult = Outcome & {
  /** That of the core which gave it. */
  build: string;
};

/** After this much silence it is asked whether it is a core at all, and has as long again to say so. */
const suspiciousSilence = 3 * second;

/** Posts JSON. Rejects unless a core answered in whole. With no `timeout`, a core may take as long as it needs. */
export function post(
  url: string,
  path: string,
  headers: Record<string, string>,
  input: unknown,
  { timeout, signal }: { timeout?: number; signal?: AbortSignal } = {},
): Promise<PostResult> {
  const body = JSON.stringify(input);
  const lines = Object.entries({ ...headers, 'Content-Length': Buffer.byteLength(body) }).map(
    ([name, value]) => `${name}: ${value}`,
  );
  const request = [`POST ${path} HTTP/1.0`, ...lines].join('\r\n');
  if (timeout !== undefined) {
    return exchange(url, request, body, { timeout, signal }, () =>
      Promise.reject(new PlainError('unreachable', 'The core did not answer in time.', 'telar status')),
    );
  }
  return exchange(url, request, body, { timeout: suspiciousSilence, signal }, () =>
    exchange(url, 'GET /v1/health HTTP/1.0', '', { timeout: suspiciousSilence, signal }, () =>
      Promise.reject(new Error('What listens on its port does not answer')),
    ),
  );
}

/**
 * Speaks over a bare socket, because loading node:http or fetch would cost more than the call itself. HTTP/1.0 keeps
 * the reply unchunked and ends it with the connection. After `timeout` of silence it goes on waiting only if `onSilence` resolves.
 */
function exchange(
  url: string,
  head: string,
  body: string,
  patience: { timeout: number; signal?: AbortSignal },
  onSilence: () => Promise<unknown>,
): Promise<PostResult> {
  const host = url.slice(url.indexOf('//') + 2);
  const [address, port] = host.split(':');
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let failure = new Error('What listens on its port is not a core');
    const socket = connect({ host: address, port: Number(port), ...patience });
    socket.write(`${head}\r\nHost: ${host}\r\n\r\n${body}`);
    socket.on('data', (chunk: Buffer) => chunks.push(chunk));
    socket.once('timeout', () => void onSilence().catch((error: Error) => socket.destroy(error)));
    socket.on('error', (error) => (failure = error));
    const finish = (): void => {
      const answer = parseResponse(Buffer.concat(chunks).toString());
      if (answer === undefined) reject(failure);
      else resolve(answer);
    };
    socket.on('close', finish).on('end', () => {
      // Shutting down our own half politely would take another two milliseconds, and waiting for the close one more.
      socket.off('close', finish).destroy();
      finish();
    });
  });
}

function parseResponse(response: string): PostResult | undefined {
  const headerEnd = response.indexOf('\r\n\r\n');
  const build = /^telar-version: *(\S+)/im.exec(response.slice(0, headerEnd))?.[1];
  if (build === undefined) return undefined;
  try {
    const body: unknown = JSON.parse(response.slice(headerEnd));
    return /^HTTP\S+ 200/.test(response)
      ? { build, ok: true, reply: withoutWording(body) }
      : { build, ok: false, error: withoutWording((body as { error: Failure }).error) };
  } catch {
    return undefined;
  }
}
