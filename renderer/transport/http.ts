import { EventSourceParserStream } from 'eventsource-parser/stream';
import {
  isSafeLink,
  type Announcement,
  type PageRequest,
  type CoreState,
  type Transport,
} from '#shared/bridge.ts';
import type { Failure, Outcome } from '#shared/errors.ts';
import type { LoomEvent } from '#shared/events.ts';
import { isTopic } from '#shared/topics.ts';

const retryMs = 1000;

/** For a browser: the page talks to the core that served it, and rides out that core's restarts. */
export function httpTransport(): Transport {
  const listeners = new Set<(announcement: Announcement) => void>();
  const announce = (announcement: Announcement): void =>
    listeners.forEach((listener) => listener(announcement));
  let state: CoreState = { phase: 'running' };
  let returning: Promise<void> | undefined;
  let followed: { bearer: string; stream: AbortController } | undefined;

  function enter(phase: 'running' | 'restarting'): void {
    state = { phase };
    announce({ type: 'core', state });
  }

  async function awaitReturn(): Promise<void> {
    enter('restarting');
    do await new Promise((resolve) => setTimeout(resolve, retryMs));
    while (!(await fetch('/v1/health').catch(() => undefined))?.headers.has('Telar-Version'));
    returning = undefined;
    enter('running');
  }

  /** `EventSource` cannot send a bearer. */
  async function follow(bearer: string): Promise<void> {
    followed?.stream.abort();
    const stream = new AbortController();
    followed = { bearer, stream };
    const events = new WritableStream<{ data: string }>({
      write: ({ data }) => announce(JSON.parse(data) as LoomEvent),
    });
    await fetch('/v1/events', { headers: { Authorization: `Bearer ${bearer}` }, signal: stream.signal })
      .then(({ body }) =>
        body?.pipeThrough(new TextDecoderStream()).pipeThrough(new EventSourceParserStream()).pipeTo(events),
      )
      .catch(() => undefined);
    if (stream.signal.aborted) return;
    followed = undefined;
    await (returning ??= awaitReturn());
  }

  async function call(request: PageRequest): Promise<Outcome> {
    const { operation, input, bearer, idempotencyKey = crypto.randomUUID() } = request;
    await returning;
    const response = await fetch(`/v1/${operation}`, {
      method: 'POST',
      headers: { 'Idempotency-Key': idempotencyKey, ...(bearer && { Authorization: `Bearer ${bearer}` }) },
      body: JSON.stringify(input),
    }).catch(() => undefined);
    if (!response?.headers.has('Telar-Version')) {
      await (returning ??= awaitReturn());
      return call({ ...request, idempotencyKey });
    }
    const body: unknown = await response.json();
    if (!response.ok) return { ok: false, error: (body as { error: Failure }).error };
    if (bearer !== undefined && bearer !== followed?.bearer) void follow(bearer);
    return {
      ok: true,
      reply: body,
      topics: response.headers.get('Telar-Topics')?.split(',').filter(isTopic),
    };
  }

  return {
    call,
    coreState: async () => state,
    startCore: async () => location.reload(),
    async openLink(url) {
      if (isSafeLink(url)) window.open(url, '_blank', 'noopener,noreferrer');
    },
    listen(listener) {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
  };
}
