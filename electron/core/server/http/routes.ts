import type { HttpBindings } from '@hono/node-server';
import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response';
import { Hono, type Context, type MiddlewareHandler } from 'hono';
import { unescape } from 'node:querystring';
import { hookShortcut } from '#core/hosts/hook/shortcut.ts';
import type { Credential } from '#core/kernel/dispatch/call.ts';
import type { Dispatcher } from '#core/kernel/dispatch/dispatcher.ts';
import { httpStatus, TelarError, toFailure, unwrap } from '#shared/errors.ts';
import { hostNamed, hookScopes } from '#shared/hosts.ts';
import { say } from '#shared/messages/say.ts';
import { build, version } from '#shared/version.ts';
import { bodyReader, jsonOf } from './body.ts';
import { streamEvents } from './event-stream.ts';
import { openApiDocument } from './openapi.ts';
import { pageRoutes } from './page.ts';

type Env = { Bindings: HttpBindings };

const loopbackHost = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i;

export function routes(dispatcher: Dispatcher): Hono<Env> {
  const readBody = bodyReader();
  const answerHook = hookShortcut(dispatcher);
  const keyHolders: MiddlewareHandler<Env> = async (context, next) => {
    if (dispatcher.authenticate(credentialOf(context)).kind === 'stranger') {
      const hint = 'Send "Authorization: Bearer <key>", with the key of endpoint.json.';
      throw new TelarError('unauthenticated', say('server.needsBearer', { path: context.req.path }), hint);
    }
    await next();
  };

  return (
    new Hono<Env>()
      .use(loopbackOnly)
      .get('/v1/health', (context) => context.json({ ok: true, name: 'telar', version, pid: process.pid }))
      .get('/v1/openapi.json', keyHolders, (context) => context.json(openApiDocument()))
      .get('/v1/events', keyHolders, (context) => {
        const credential = credentialOf(context);
        const caller = dispatcher.authenticate(credential);
        const isStillKnown = (): boolean => isKnown(dispatcher, { via: 'http', bearer: credential.bearer });
        streamEvents(
          (listener) => dispatcher.subscribe(caller, listener),
          isStillKnown,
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
      .post('/hooks/:host', keyHolders, async (context) => {
        const { req } = context;
        const host = hostNamed(req.param('host'));
        // A command of another build must go the long way, on which it finds out and replaces this core.
        if (host === undefined || (req.header('telar-version') ?? build) !== build) return context.notFound();
        const printed = await answerHook({
          host,
          scope: hookScopes.find((scope) => req.query(scope) !== undefined) ?? 'project',
          cwd: decodedHeader(context, 'telar-cwd'),
          event: jsonOf(await readBody(context.env.incoming)),
          credential: credentialOf(context),
          isListening: () => isHeard(context),
        });
        if (req.header('accept') === 'application/json') return context.json({ printed });
        // The launcher takes this apart with nothing but the shell.
        return context.text(printed ? `${printed.code}:${printed.stdout}\n:${printed.stderr}` : '');
      })
      // command.mask with the output as the body: to wrap it in JSON would cost several times the search.
      .post('/mask', keyHolders, async (context) => {
        const input = { output: (await readBody(context.env.incoming)).toString('latin1') };
        const outcome = await dispatcher.dispatch({
          operation: 'command.mask',
          input,
          credential: credentialOf(context),
        });
        return context.json(unwrap(outcome) as object);
      })
      .route('/', pageRoutes())
      .notFound(({ req }) => {
        const hint = 'An operation is POST /v1/<operation>. GET /v1/openapi.json lists them.';
        throw new TelarError(
          'not_found',
          say('server.noSuchRoute', { method: req.method, path: req.path.slice(0, 100) }),
          hint,
        );
      })
      .onError((thrown, context) => {
        const error = toFailure(thrown);
        return context.json({ error }, httpStatus(error.code));
      })
  );
}

/** A web page can reach a loopback port, directly or by rebinding its own name. It cannot hide where it is from. */
const loopbackOnly: MiddlewareHandler<Env> = async (context, next) => {
  const { host = '', origin } = context.env.incoming.headers;
  if (!loopbackHost.test(host) || (origin !== undefined && origin !== `http://${host}`)) {
    const hint = 'Call the url in endpoint.json, from this machine and not from a web page.';
    throw new TelarError('forbidden', say('server.foreignOrigin'), hint);
  }
  await next();
};

function isKnown(dispatcher: Dispatcher, credential: Credential): boolean {
  try {
    dispatcher.authenticate(credential);
    return true;
  } catch {
    return false;
  }
}

function isHeard({ env: { incoming } }: Context<Env>): boolean {
  return incoming.socket.writable && incoming.headers['telar-notices'] !== 'later';
}

function credentialOf(context: Context<Env>): Credential {
  const bearer = context.env.incoming.headers.authorization?.replace(/^Bearer\s+/i, '');
  return {
    via: 'http',
    bearer,
    session: decodedHeader(context, 'telar-session'),
    host: decodedHeader(context, 'telar-host'),
    subagent: decodedHeader(context, 'telar-subagent'),
    byHook: decodedHeader(context, 'telar-hook') !== undefined,
    call: decodedHeader(context, 'telar-call'),
    callId: decodedHeader(context, 'telar-call-id'),
  };
}

function decodedHeader(context: Context<Env>, name: string): string | undefined {
  const value = context.env.incoming.headers[name];
  // Node reads a header as Latin-1, and curl sends what the terminal typed: UTF-8.
  return typeof value === 'string' && value !== ''
    ? unescape(Buffer.from(value, 'latin1').toString())
    : undefined;
}
