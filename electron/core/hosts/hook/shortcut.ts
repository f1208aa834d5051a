import type { Credential } from '#core/kernel/dispatch/call.ts';
import type { Dispatcher } from '#core/kernel/dispatch/dispatcher.ts';
import { unwrap } from '#shared/errors.ts';
import type { Printed } from '#shared/hosts.ts';
import type { Reply } from '#shared/operations/index.ts';
import { answerFrequent, isFrequent, type Ask } from './answer.ts';
import { arrive, type HookRun } from './arrival.ts';
import { Echoes } from './echoes.ts';

export interface HookRequest extends HookRun {
  event: unknown;
  /** It names a session only where the user has chosen one. */
  credential: Credential;
  isListening: () => boolean;
}

/**
 * Answers a hook inside the core, which spares it the start of Node or the loading of the adapters. It returns nothing
 * for an event that the hook must handle itself, and throws for anything out of the ordinary, which the hook then does too.
 */
export function hookShortcut(dispatcher: Dispatcher): (request: HookRequest) => Promise<Printed | undefined> {
  const echoes = new Echoes();
  return async (request) => {
    const { adapter, fields, cwd, applies } = arrive(request, request.event);
    const event = adapter.read(fields);
    if (!applies) return adapter.print({}, event.kind, fields);
    const session = request.credential.session ?? event.session;
    const credential = {
      ...request.credential,
      session,
      subagent: event.subagent,
      host: adapter.host,
      byHook: true,
    };
    const ask: Ask = async (operation, input, isHeard) =>
      unwrap(
        await dispatcher.dispatch({
          operation,
          input,
          credential,
          cwd,
          isHeard: () => isHeard && request.isListening(),
        }),
      ) as Reply<typeof operation>;
    const answer = await echoes.once(event, `${request.host} ${request.scope}`, async () =>
      isFrequent(event) ? answerFrequent(adapter, event, ask) : undefined,
    );
    return answer && adapter.print(answer, event.kind, fields);
  };
}
