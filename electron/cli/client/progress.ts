import { get } from 'node:http';
import { createInterface } from 'node:readline';
import type { LoomEvent } from '#shared/events.ts';
import { second } from '#shared/time.ts';
import { headersFor } from './call-core.ts';
import { liveEndpoint } from './home.ts';

/** Shows on standard error how far the call with this key has got. Returns the function that ends that. */
export function showProgress(idempotencyKey: string): () => void {
  const endpoint = liveEndpoint();
  if (endpoint === undefined) return () => {};
  const { isTTY } = process.stderr;
  const clearLine = '\r\u001B[K';
  let shownAt = 0;

  const request = get(`${endpoint.url}/v1/events`, { headers: headersFor(endpoint, {}) }, (response) => {
    const lines = createInterface({ input: response }).on('error', () => {});
    lines.on('line', (line) => {
      if (!line.startsWith('data: ')) return;
      const event = JSON.parse(line.slice('data: '.length)) as LoomEvent;
      if (event.type !== 'progress' || event.call !== idempotencyKey) return;
      if (!isTTY && Date.now() - shownAt < 2 * second) return;
      shownAt = Date.now();
      const text = `${event.operation}: ${Math.floor((100 * event.done) / Math.max(event.total, 1))}%`;
      process.stderr.write(isTTY ? clearLine + text : `${text}\n`);
    });
  });
  // Progress is a courtesy. If the core goes away, the call itself says so.
  request.on('error', () => {});

  return () => {
    request.destroy();
    if (isTTY && shownAt > 0) process.stderr.write(clearLine);
  };
}
