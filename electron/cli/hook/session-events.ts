import { appendFileSync } from 'node:fs';
import { messageOf } from '#shared/errors.ts';
import { withContext, type HookAnswer, type HookEvent } from '#shared/hooks/event.ts';
import { noticeLines } from '#shared/notices.ts';
import { second } from '#shared/time.ts';
import { call } from '../client/call-core.ts';
import { identityOf } from './event.ts';

// None of these guards anything, so none may stand in the agent's way when it fails.

const briefly = { patience: 0, autostart: false, timeout: second, leavesNotices: true };

export async function sessionStart(event: HookEvent): Promise<HookAnswer> {
  const { CLAUDE_ENV_FILE } = process.env;
  if (CLAUDE_ENV_FILE) appendFileSync(CLAUDE_ENV_FILE, 'export PATH="$PATH:$HOME/.local/bin"\n');
  const compacted = event.source === 'compact' || event.source === 'clear';
  try {
    const primed = await call(
      'session.prime',
      { compacted },
      { identity: identityOf(event), timeout: 5 * second },
    );
    return withContext(event, [primed.text, ...noticeLines(primed)].join('\n').slice(0, 9000));
  } catch (error) {
    return withContext(
      event,
      `Telar guards this project, but: ${messageOf(error)} Only reading will pass. Run: telar doctor`,
    );
  }
}

/** The session start that follows tells the agent again how to work. */
export async function compaction(event: HookEvent): Promise<HookAnswer> {
  await call('session.prime', { compacted: true }, { identity: identityOf(event), ...briefly });
  return {};
}

export async function stop(event: HookEvent): Promise<HookAnswer> {
  await reportUsage(event, event.transcript_path);
  if (event.stop_hook_active) return {};
  const options = { identity: identityOf(event), ...briefly, leavesNotices: false };
  const stopping = await call('session.stopping', {}, options);
  const reason = [...noticeLines(stopping), stopping.reminder ?? ''].join('\n\n').trim();
  return reason === '' ? {} : { output: { decision: 'block', reason } };
}

export async function sessionEnd(event: HookEvent): Promise<HookAnswer> {
  await call('session.end', {}, { identity: identityOf(event), ...briefly });
  return {};
}

/** A subagent that shares its parent's session must not end it. */
export async function subagentStop(event: HookEvent): Promise<HookAnswer> {
  await reportUsage(event, event.agent_transcript_path);
  const identity = identityOf(event);
  if (identity.subagent !== undefined)
    await call('session.end', { delegatedOnly: true }, { identity, ...briefly });
  return {};
}

async function reportUsage(event: HookEvent, transcript: string | null | undefined): Promise<void> {
  if (event.host !== 'claude' || !transcript) return;
  const { reportTranscript } = await import('./transcripts.ts');
  // The format is the host's own and may change. What follows must not depend on it.
  await reportTranscript(transcript, { identity: identityOf(event), ...briefly }).catch(() => {});
}
