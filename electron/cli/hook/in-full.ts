import { messageOf, PlainError, TelarError } from '#shared/errors.ts';
import type { Printed } from '#shared/hosts.ts';
import { second } from '#shared/time.ts';
import { call } from '../client/call-core.ts';
import { liveEndpoint } from '../client/home.ts';
import type { Identity } from '../client/identity.ts';
import { loadHook, type Ask, type CheckInput, type HookEvent } from '../load-core.ts';
import { answerSessionEvent, briefly } from './session-events.ts';
import { askShortcut, chosenIdentity, type Hook } from './shortcut.ts';

const timeout = 4 * second;

/** What the core cannot answer alone: an event that needs the host's environment, a broken one, or no core at all. */
export async function answerInFull(hook: Hook, sent: unknown, liftDeadline: () => void): Promise<Printed> {
  const { answerFrequent, arrive, isFrequent, UnknownEvent } = await loadHook();
  const arrival = arrive(hook, sent);
  const { adapter, fields, cwd, applies } = arrival;
  let event: HookEvent;
  try {
    event = adapter.read(fields);
  } catch (error) {
    if (!applies) return adapter.print({}, 'before tool', fields);
    if (!(error instanceof UnknownEvent)) throw error;
    return {
      code: 1,
      stdout: '',
      stderr: `Telar's hook did nothing, because ${error.message}. Update Telar.`,
    };
  }
  if (!applies) return adapter.print({}, event.kind, fields);

  const chosen = chosenIdentity();
  const session = chosen.bearer === undefined ? (chosen.session ?? event.session) : undefined;
  if ((chosen.bearer ?? session) === undefined) throw new Error('its event has no session_id');
  const identity = { ...chosen, session, subagent: event.subagent, host: adapter.host, cwd, byHook: true };
  if (event.kind === 'before tool')
    return adapter.print(await answerFrequent(adapter, event, failingClosed(identity)), event.kind, fields);

  // Nothing below guards anything, so none of it may stand in the agent's way when it fails.
  liftDeadline();
  if (event.kind === 'start' && liveEndpoint() === undefined) {
    // Only a core can tell which of two hooks is the echo.
    await call('core.status', {}, { identity, timeout, leavesNotices: true }).catch(() => {});
    const echo = await askShortcut(hook, sent);
    if (echo !== undefined) return echo;
  }
  const ask: Ask = (operation, input, isHeard) =>
    call(operation, input, { ...briefly, identity, leavesNotices: !isHeard });
  const answering = isFrequent(event)
    ? answerFrequent(adapter, event, ask)
    : answerSessionEvent(arrival, event, identity);
  return adapter.print(await answering.catch(() => ({})), event.kind, fields);
}

/** With no core, only reading passes. */
function failingClosed(identity: Identity & { cwd: string }): Ask {
  return async (operation, input, isHeard) => {
    const options = { identity, timeout, leavesNotices: !isHeard };
    try {
      return await call(operation, input, { ...options, patience: 0, autostart: false });
    } catch (error) {
      const isRefused =
        error instanceof TelarError && (error.code === 'invalid' || error.code === 'too_large');
      if (isRefused || operation !== 'guard.check') throw error;
    }
    const { inBash, passesOffline } = await loadHook();
    const passes = passesOffline(await inBash(input as CheckInput), identity.cwd);
    try {
      // A read should not wait long for a core that it can do without.
      return await call(operation, input, { ...options, patience: passes ? second : 5 * second });
    } catch (error) {
      if (passes) return { allow: true, reasons: [] } as never;
      const hint = error instanceof TelarError && error.code !== 'unreachable' ? error.hint : 'telar doctor';
      throw new PlainError(
        'unreachable',
        `${messageOf(error)} Until its core answers, only reading passes.`,
        hint,
      );
    }
  };
}
