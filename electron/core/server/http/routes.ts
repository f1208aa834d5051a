import { Hono, type Context, type MiddlewareHandler } from 'hono';
import { hookShortcut } from '#core/hosts/hook/shortcut.ts';
import type { Credential } from '#core/kernel/dispatch/call.ts';
import type { Dispatcher } from '#core/kernel/dispatch/dispatcher.ts';
import { TelarError, unwrap } from '#shared/errors.ts';
import { hostNamed, hookScopes } from '#shared/hosts.ts';
import { say } from '#shared/messages/say.ts';
import { build, version } from '#shared/version.ts';
import { bodyReader, jsonOf } from './body.ts';
import {
  answerFailure,
  bearerOf,
  commonRoutes,
  decodedHeader,
  isHeard,
  knownCallers,
  noSuchRoute,
  type Env,
} from './common-routes.ts';
import { openApiDocument } from './openapi.ts';

const loopbackHost = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i;

/** The port of agents, and of a browser on this machine. */
export function routes(dispatcher: Dispatcher): Hono<Env> {
  const readBody = bodyReader();
  const answerHook = hookShortcut(dispatcher);
  const keyHolders = knownCallers(dispatcher, credentialOf);

  return (
    new Hono<Env>()
      .use(loopbackOnly)
      .get('/v1/health', (context) => context.json({ ok: true, name: 'telar', version, pid: process.pid }))
      .get('/v1/openapi.json', keyHolders, (context) => context.json(openApiDocument()))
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
      .route('/', commonRoutes(dispatcher, credentialOf, readBody))
      .notFound(noSuchRoute)
      .onError(answerFailure)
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

function credentialOf(context: Context<Env>): Credential {
  return {
    via: 'http',
    bearer: bearerOf(context),
    session: decodedHeader(context, 'telar-session'),
    host: decodedHeader(context, 'telar-host'),
    subagent: decodedHeader(context, 'telar-subagent'),
    byHook: decodedHeader(context, 'telar-hook') !== undefined,
    call: decodedHeader(context, 'telar-call'),
    callId: decodedHeader(context, 'telar-call-id'),
  };
}
