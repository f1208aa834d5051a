import { readFileSync, writeSync } from 'node:fs';
import { messageOf, TelarError } from '#shared/errors.ts';
import type { HookAnswer, HookEvent } from '#shared/hooks/event.ts';
import { second } from '#shared/time.ts';
import { beforeTool } from './before-tool.ts';
import { parseEvent } from './event.ts';
import { compaction, sessionEnd, sessionStart, stop, subagentStop } from './session-events.ts';

const refused = 2;
/** Hosts are set to wait 30 seconds, and then run the tool. */
const deadline = 20 * second;

const sessionEvents = new Map<string, (event: HookEvent) => Promise<HookAnswer>>([
  ['SessionStart', sessionStart],
  ['PreCompact', compaction],
  ['PostCompact', compaction],
  ['Stop', stop],
  ['SubagentStop', subagentStop],
  ['SessionEnd', sessionEnd],
]);

/** Hosts run the tool when a hook crashes or times out, so each way of failing here ends in a refusal. */
export async function run([host]: string[]): Promise<number> {
  process.on('uncaughtException', refuseFor);
  setTimeout(() => refuseFor(new Error('it got no answer in time')), deadline).unref();
  try {
    if (host !== 'claude' && host !== 'codex')
      throw new Error('it must be run as `telar hook claude` or `telar hook codex`');
    const answer = await answerTo(parseEvent(readFileSync(0, 'utf8'), host));
    if ('refuse' in answer) return refuse(answer.refuse);
    if (answer.output) process.stdout.write(JSON.stringify(answer.output));
    return 0;
  } catch (error) {
    return refuseFor(error);
  }
}

async function answerTo(event: HookEvent): Promise<HookAnswer> {
  // Cursor runs Claude's hook files, but its shell has no session that could claim work: it would be locked out.
  if (event.cursor_version !== undefined) return { output: { permission: 'allow' } };
  if (event.hook_event_name === 'PreToolUse') return beforeTool(event);
  return (
    (await sessionEvents
      .get(event.hook_event_name)?.(event)
      .catch(() => ({}))) ?? {}
  );
}

function refuseFor(error: unknown): never {
  if (!(error instanceof TelarError))
    return refuse(`Telar's hook refuses, because ${messageOf(error)}.\nRun: telar doctor`);
  const hint =
    error.code === 'too_large'
      ? 'Write it to a file in parts, and run that.'
      : `Run: ${error.hint ?? 'telar doctor'}`;
  return refuse(`Telar refuses (${error.code}): ${error.message}\n${hint}`);
}

function refuse(reason: string): never {
  try {
    writeSync(2, `${reason}\n`);
  } finally {
    process.exit(refused);
  }
}
