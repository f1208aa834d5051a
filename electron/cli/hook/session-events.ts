import { appendFileSync } from 'node:fs';
import { messageOf } from '#shared/errors.ts';
import { hostSigns, launchVariables } from '#shared/hosts.ts';
import { limits } from '#shared/limits.ts';
import { noticeLines } from '#shared/notices.ts';
import { minute, second } from '#shared/time.ts';
import { call } from '../client/call-core.ts';
import type { Identity } from '../client/identity.ts';
import type { Answer, Arrival, HookEvent } from '../load-core.ts';
import { runChecks } from '../run-checks.ts';

export const briefly = { patience: 0, autostart: false, timeout: 2 * second, leavesNotices: true };

/** A person is waiting at their host, and can close the work by hand. */
const attendedStop = { patience: second, autostart: false, timeout: 10 * second };
/** If a launch's stop went unheard, its finished work would count as abandoned and be done again. */
const unattendedStop = { patience: minute, timeout: minute };

const messageCharacters = 20_000;

export async function answerSessionEvent(
  arrival: Arrival,
  event: HookEvent,
  identity: Identity,
): Promise<Answer> {
  const options = { ...briefly, identity };
  if (event.kind === 'start') return start(arrival, event.compacted, identity);
  // The start that follows tells the agent again how to work.
  if (event.kind === 'compaction') await call('session.prime', { compacted: true, unheard: true }, options);
  if (event.kind === 'compaction' || event.kind === 'ignored') return {};

  // The records are the host's own, and may change their form. What follows must not depend on them.
  await reportUsage(arrival, identity).catch(() => {});
  if (event.kind === 'stop') return stop(event, identity);
  // A subagent that shares its parent's session must not end it.
  if (event.kind === 'end' || identity.subagent !== undefined)
    await call('session.end', { delegatedOnly: event.kind !== 'end' }, options);
  return {};
}

async function start({ adapter }: Arrival, compacted: boolean, identity: Identity): Promise<Answer> {
  const shellSetup = process.env[adapter.shellSetupVariable ?? ''];
  if (shellSetup) appendFileSync(shellSetup, 'export PATH="$PATH:$HOME/.local/bin"\n');
  try {
    const primed = await call(
      'session.prime',
      { compacted },
      { identity, timeout: 5 * second, patience: second },
    );
    const advice = hostSigns[adapter.host].isSandboxed
      ? ['Your shell cannot reach Telar, so use its MCP tools.']
      : [];
    return { context: [primed.text, ...advice, ...noticeLines(primed)].join('\n') };
  } catch (error) {
    return {
      context: `Telar guards this project, but: ${messageOf(error)} Only reading will pass. Run: telar doctor`,
    };
  }
}

async function stop(
  { message, isWaiting }: HookEvent & { kind: 'stop' },
  identity: Identity,
): Promise<Answer> {
  const options = { identity, ...(process.env[launchVariables.mark] ? unattendedStop : attendedStop) };
  const input = { message: message?.slice(-messageCharacters).toWellFormed(), waiting: isWaiting };
  let stopping = await call('session.stopping', input, options);
  const notices = noticeLines(stopping);
  if (stopping.checksDue && notices.length === 0) {
    // Here they have the agent's environment, and none of its sandbox.
    await runChecks({ ...options, leavesNotices: true });
    stopping = await call('session.stopping', input, options);
    notices.push(...noticeLines(stopping));
  }
  const reason = [...notices, stopping.reminder ?? ''].join('\n\n').trim();
  return reason === '' ? {} : { sendBack: `Telar: ${reason}` };
}

async function reportUsage({ adapter, fields }: Arrival, identity: Identity): Promise<void> {
  const replies = (await adapter.usage?.(fields)) ?? [];
  // The newest go first, since a host gives little time at a session's end.
  for (let end = replies.length; end > 0; end -= limits.listEntries) {
    const some = replies.slice(Math.max(0, end - limits.listEntries), end);
    await call('usage.record', { replies: some }, { ...briefly, identity });
  }
}
