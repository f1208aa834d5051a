import type { HttpBindings } from '@hono/node-server';
import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response';
import { Hono, type Context, type MiddlewareHandler } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { unescape } from 'node:querystring';
import type { Credential } from '#core/dispatch/call.ts';
import type { Dispatcher } from '#core/dispatch/dispatcher.ts';
import { httpStatus, TelarError, toFailure, unwrap } from '#shared/errors.ts';
import { limits } from '#shared/limits.ts';
import { version } from '#shared/version.ts';
import { streamEvents } from './event-stream.ts';
import { openApiDocument } from './openapi.ts';

type Env = { Bindings: HttpBindings };

const loopbackHost = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i;

export function routes(dispatcher: Dispatcher): Hono<Env> {
  const keyHolders: MiddlewareHandler<Env> = async (context, next) => {
    if (dispatcher.authenticate(credentialOf(context)).kind === 'stranger') {
      const hint = 'Send "Authorization: Bearer <key>", with the key of endpoint.json.';
      throw new TelarError('unauthenticated', `${context.req.path} needs a bearer.`, hint);
    }
    await next();
  };

  return new Hono<Env>()
    .use(loopbackOnly)
    .get('/v1/health', (context) => context.json({ ok: true, name: 'telar', version, pid: process.pid }))
    .get('/v1/openapi.json', keyHolders, (context) => context.json(openApiDocument()))
    .get('/v1/events', keyHolders, (context) => {
      const caller = dispatcher.authenticate(credentialOf(context));
      streamEvents((listener) => dispatcher.subscribe(caller, listener), context.env.outgoing);
      return RESPONSE_ALREADY_SENT;
    })
    .post('/v1/:operation', limitedBody, async (context) => {
      const outcome = await dispatcher.dispatch({
        operation: context.req.param('operation'),
        input: parseBody(await context.req.text()),
        credential: credentialOf(context),
        cwd: decodedHeader(context, 'telar-cwd'),
        idempotencyKey: decodedHeader(context, 'idempotency-key'),
        signal: () => context.req.raw.signal,
      });
      return context.json(unwrap(outcome) as object);
    })
    .notFound(({ req }) => {
      const hint = 'An operation is POST /v1/<operation>. GET /v1/openapi.json lists them.';
      throw new TelarError('not_found', `There is no ${req.method} ${req.path.slice(0, 100)}.`, hint);
    })
    .onError((thrown, context) => {
      const error = toFailure(thrown);
      return context.json({ error }, httpStatus(error.code));
    });
}

/** A web page can reach a loopback port, directly or by rebinding its own name. It cannot hide where it is from. */
const loopbackOnly: MiddlewareHandler<Env> = async (context, next) => {
  const { host = '', origin } = context.env.incoming.headers;
  if (!loopbackHost.test(host) || (origin !== undefined && origin !== `http://${host}`)) {
    const hint = 'Call the url in endpoint.json, from this machine and not from a web page.';
    throw new TelarError('forbidden', 'The Host or Origin of this request is foreign.', hint);
  }
  await next();
};

function refuseSize(): never {
  const message = `The request is larger than ${limits.requestBytes / 2 ** 20} MiB.`;
  throw new TelarError('too_large', message, 'Keep the bulk in a file and point to it.');
}

const countedBody = bodyLimit({ maxSize: limits.requestBytes, onError: refuseSize });

/** Counting a body as it streams is slow, and needed only when its length is not declared. */
const limitedBody: MiddlewareHandler<Env> = (context, next) => {
  const declared = context.env.incoming.headers['content-length'];
  if (declared === undefined) return countedBody(context, next);
  return Number(declared) > limits.requestBytes ? refuseSize() : next();
};

function parseBody(body: string): unknown {
  const json = body.trim();
  try {
    return json === '' ? {} : JSON.parse(json);
  } catch (error) {
    // The parser's own message quotes the body, which may hold a PIN.
    const position = /at position \d+/.exec(String(error))?.[0];
    const message = `The body is not valid JSON${position ? ` ${position}` : ''}.`;
    throw new TelarError('invalid', message, 'Send one JSON object, such as {"id": "work-1"}.');
  }
}

function credentialOf(context: Context<Env>): Credential {
  const bearer = context.env.incoming.headers.authorization?.replace(/^Bearer\s+/i, '');
  return {
    via: 'http',
    bearer,
    session: decodedHeader(context, 'telar-session'),
    host: decodedHeader(context, 'telar-host'),
    subagent: decodedHeader(context, 'telar-subagent'),
    call: decodedHeader(context, 'telar-call'),
  };
}

function decodedHeader(context: Context<Env>, name: string): string | undefined {
  const value = context.env.incoming.headers[name];
  // Node reads a header as Latin-1, and curl sends what the terminal typed: UTF-8.
  return typeof value === 'string' && value !== ''
    ? unescape(Buffer.from(value, 'latin1').toString())
    : undefined;
}
