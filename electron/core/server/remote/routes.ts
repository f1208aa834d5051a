import { Hono, type Context } from 'hono';
import { remoteAddress } from '#core/identity/owner/remote-address.ts';
import type { Credential } from '#core/kernel/dispatch/call.ts';
import type { Dispatcher } from '#core/kernel/dispatch/dispatcher.ts';
import { bodyReader } from '#core/server/http/body.ts';
import {
  answerFailure,
  bearerOf,
  commonRoutes,
  decodedHeader,
  noSuchRoute,
  type Env,
} from '#core/server/http/common-routes.ts';
import { TelarError } from '#shared/errors.ts';
import { say } from '#shared/messages/say.ts';

function credentialOf(context: Context<Env>): Credential {
  return {
    via: 'remote',
    bearer: bearerOf(context),
    device: decodedHeader(context, 'user-agent')?.slice(0, 200),
  };
}

/** The port behind the owner's remote address. It answers under that one name, and has nothing for agents. */
export function remoteRoutes(dispatcher: Dispatcher): Hono<Env> {
  return new Hono<Env>()
    .use(async (context, next) => {
      const { host = '', origin } = context.env.incoming.headers;
      const url = dispatcher.read(({ db }) => remoteAddress.read(db))?.url;
      if (url === undefined || URL.parse(`https://${host}`)?.href !== `${url}/` || (origin ?? url) !== url)
        throw new TelarError('forbidden', say('remote.otherName'));
      await next();
    })
    .get('/v1/health', (context) => context.json({ ok: true, name: 'telar' }))
    .route('/', commonRoutes(dispatcher, credentialOf, bodyReader()))
    .notFound(noSuchRoute)
    .onError(answerFailure);
}
