import { messageOf, PlainError, TelarError, unwrap, type Outcome } from '#shared/errors.ts';
import type { Endpoint } from '#shared/folders.ts';
import { limits } from '#shared/limits.ts';
import type { Input, OperationName, Reply } from '#shared/operations/index.ts';
import { second } from '#shared/time.ts';
import { build } from '#shared/version.ts';
import type { Starter } from './autostart.ts';
import { hasLoom, home, liveEndpoint } from './home.ts';
import { currentIdentity, type Identity } from './identity.ts';
import { post } from './post.ts';

export interface CallOptions {
  /** Default: this process's session and folder. */
  identity?: Identity;
  /** For how many milliseconds to look for a core. */
  patience?: number;
  /** For how many milliseconds to wait for its answer. Default: as long as it takes. */
  timeout?: number;
  autostart?: boolean;
  /** Default: a new one. */
  idempotencyKey?: string;
  /** For a call whose reply no agent will read: what it has yet to be told waits for another. */
  leavesNotices?: boolean;
  /** Hangs up, so that the core knows that nobody is listening. */
  signal?: AbortSignal;
}

const retryInterval = 40;

export function newIdempotencyKey(): string {
  // It needs to be unique, not secret, and node:crypto is slow to load.
  return [process.pid, Date.now(), Math.random() * 2 ** 53].map((part) => part.toString(36)).join('-');
}

export async function call<Name extends OperationName>(
  operation: Name,
  input: Input<Name>,
  options?: CallOptions,
): Promise<Reply<Name>> {
  return unwrap(await callCore(operation, input, options)) as Reply<Name>;
}

/** Retries with the same key until a core answers, and starts one if none is running. Throws `unreachable`. */
export async function callCore(
  operation: string,
  input: unknown,
  options: CallOptions = {},
): Promise<Outcome> {
  const { patience = 5 * second, autostart = process.env.TELAR_AUTOSTART !== '0' } = options;
  const { identity = currentIdentity(), idempotencyKey = newIdempotencyKey() } = options;
  const sending = { identity, idempotencyKey, leavesNotices: options.leavesNotices };
  const path = `/v1/${encodeURIComponent(operation)}`;
  expectSendable(input);
  let starter: Starter | undefined;
  let deadline: number | undefined;

  for (;;) {
    const endpoint = liveEndpoint();
    let problem = 'No core is running';
    if (endpoint !== undefined) {
      try {
        const answer = await post(endpoint.url, path, headersFor(endpoint, sending), input, options);
        const isReplaced =
          answer.build !== build &&
          (await (await import('./mismatch.ts')).reconcile(endpoint, answer.build, autostart));
        if (!isReplaced && (answer.ok || answer.error.code !== 'unreachable')) return answer;
        problem = 'The core is stopping';
      } catch (error) {
        options.signal?.throwIfAborted();
        // A core that hangs is not mended by asking again, nor by starting another.
        if (error instanceof TelarError) throw error;
        problem = `The core at ${endpoint.url} cannot be reached (${messageOf(error)})`;
      }
    } else if (!hasLoom()) {
      throw new PlainError(
        'unreachable',
        `There is no loom in ${home} yet.`,
        'Its owner sets it up: telar init --owner NAME',
      );
    }

    deadline ??= Date.now() + patience;
    if (autostart) (starter ??= (await import('./autostart.ts')).coreStarter()).ensureStarting();
    if (Date.now() >= deadline + (starter?.isStarting() ? patience : 0)) {
      throw new PlainError(
        'unreachable',
        `${problem}.`,
        'Start one with `telar serve`, or `telar open` for the window.',
      );
    }
    await new Promise((resolve) => setTimeout(resolve, retryInterval));
  }
}

export function headersFor(
  { key }: Endpoint,
  { identity = {}, idempotencyKey, leavesNotices }: CallOptions,
): Record<string, string> {
  const values = {
    'Telar-Session': identity.session,
    'Telar-Cwd': identity.cwd,
    'Idempotency-Key': idempotencyKey,
    'Telar-Host': identity.host,
    'Telar-Subagent': identity.subagent,
    'Telar-Hook': identity.byHook ? '1' : undefined,
    'Telar-Call': identity.call,
    'Telar-Call-Id': identity.callId,
    'Telar-Notices': leavesNotices ? 'later' : undefined,
  };
  const encoded = Object.entries(values).flatMap(([name, value]) =>
    value === undefined ? [] : [[name, encodeURIComponent(value.toWellFormed())]],
  );
  return {
    Authorization: `Bearer ${encodeURIComponent(identity.bearer ?? key)}`,
    ...Object.fromEntries(encoded),
  };
}

/** The core refuses such a request before it has all been sent, which would look like a broken connection. */
function expectSendable(input: unknown): void {
  if (Buffer.byteLength(JSON.stringify(input)) <= limits.requestBytes) return;
  const message = `The request is larger than ${limits.requestBytes / 2 ** 20} MiB.`;
  throw new PlainError('too_large', message, 'Keep the bulk in a file and point to it.');
}
