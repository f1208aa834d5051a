import type { HttpBindings } from '@hono/node-server';
import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response';
import { Hono, type Context, type MiddlewareHandler } from 'hono';
import { unescape } from 'node:querystring';
import type { Credential } from '#core/kernel/dispatch/call.ts';
import type { Dispatcher } from '#core/kernel/dispatch/dispatcher.ts';
import { httpStatus, TelarError, toFailure, unwrap } from '#shared/errors.ts';
import { say } from '#shared/messages/say.ts';
import { jsonOf, type bodyReader } from './body.ts';
import { streamEvents } from './event-stream.ts';
import { pageRoutes } from './page.ts';

export type Env = { Bindings: HttpBindings };

/** Each port has its own, so the port that a request came to decides how it is judged. */
type CredentialOf = (context: Context<Env>) => Credential;

export function knownCallers(dispatcher: Dispatcher, credentialOf: CredentialOf): MiddlewareHandler<Env> {
  return async (context, next) => {
    if (dispatcher.authenticate(credentialOf(context)).kind === 'stranger') {
      const hint = 'Send "Authorization: Bearer <key>", with the key of endpoint.json.';
      throw new TelarError('unauthenticated', say('server.needsBearer', { path: context.req.path }), hint);
    }
    await next();
  };
}

/** What both ports serve: the operations, their events, and the page. */
export function commonRoutes(
  dispatcher: Dispatcher,
  credentialOf: CredentialOf,
  readBody: ReturnType<typeof bodyReader>,
): Hono<Env> {
  return new Hono<Env>()
    .get('/v1/events', knownCallers(dispatcher, credentialOf), (context) => {
      const { via, bearer } = credentialOf(context);
      const caller = dispatcher.authenticate(credentialOf(context));
      streamEvents(
        (listener) => dispatcher.subscribe(caller, listener),
        () => isKnown(dispatcher, { via, bearer }),
        context.env.outgoing,
      );
      return RESPONSE_ALREADY_SENT;
    })
    .post('/v1/:operation', async (context) => {
      const outcome = await dispatcher.dispatch({
        operation: context.req.param('operation'),
        input: jsonOf(await readBody(context.env.incoming)),
        credential: credentialOf(context),
        cwd: decodedHeader(context, 'telar-cwd'),
        idempotencyKey: decodedHeader(context, 'idempotency-key'),
        signal: () => context.req.raw.signal,
        isHeard: () => isHeard(context),
      });
      if (outcome.ok && outcome.topics) context.header('Telar-Topics', outcome.topics.join());
      return context.json(unwrap(outcome) as object);
    })
    .route('/', pageRoutes());
}

export function noSuchRoute({ req }: Context<Env>): never {
  const hint = 'An operation is POST /v1/<operation>. GET /v1/openapi.json lists them.';
  throw new TelarError(
    'not_found',
    say('server.noSuchRoute', { method: req.method, path: req.path.slice(0, 100) }),
    hint,
  );
}

export function answerFailure(thrown: Error, context: Context<Env>): Response {
  const error = toFailure(thrown);
  return context.json({ error }, httpStatus(error.code));
}

function isKnown(dispatcher: Dispatcher, credential: Credential): boolean {
  try {
    dispatcher.authenticate(credential);
    return true;
  } catch {
    return false;
  }
}

export function bearerOf({ env: { incoming } }: Context<Env>): string | undefined {
  return incoming.headers.authorization?.replace(/^Bearer\s+/i, '');
}

export function isHeard({ env: { incoming } }: Context<Env>): boolean {
  return incoming.socket.writable && incoming.headers['telar-notices'] !== 'later';
}

export function decodedHeader(context: Context<Env>, name: string): string | undefined {
  const value = context.env.incoming.headers[name];
  // Node reads a header as Latin-1, and curl sends what the terminal typed: UTF-8.
  return typeof value === 'string' && value !== ''
    ? unescape(Buffer.from(value, 'latin1').toString())
    : undefined;
}
