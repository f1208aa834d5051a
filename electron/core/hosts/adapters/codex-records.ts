import { hash } from 'node:crypto';
import { homedir } from 'node:os';
import { join } from 'node:path';
import type { ReplyUsage } from '#shared/operations/hosts/usage.ts';
import type { Conversation, Fields } from './adapter.ts';
import { amount, fieldsAt, firstText } from './fields.ts';
import { firstLineIn, linesIn, recordsBelow, timeOf } from './records.ts';

export const userFolder = (): string => process.env.CODEX_HOME || join(homedir(), '.codex');

export const rolloutsSince = (since: number): ReturnType<typeof recordsBelow> =>
  recordsBelow(join(userFolder(), 'sessions'), 3, since);

/** Codex keeps its trust in a hook as a hash of that hook, with its keys in order. */
export function trustedHash(event: string, { command, timeout, type }: Fields, matcher?: unknown): string {
  const hooks = [{ async: false, command, timeout, type }];
  return `sha256:${hash('sha256', JSON.stringify({ event_name: event, hooks, matcher }))}`;
}

/** Its records hold running totals. A fork repeats or inherits its parent's, so a reply is known by its total. */
export async function usageIn(rollout: string | undefined): Promise<ReplyUsage[]> {
  const replies: ReplyUsage[] = [];
  let origin: Fields | undefined;
  let model: string | undefined;
  let before: Fields | undefined;
  for await (const line of linesIn(rollout, /"(session_meta|turn_context|token_count)"/)) {
    const payload = fieldsAt(line.payload);
    if (line.type === 'session_meta') origin ??= payload;
    if (line.type === 'turn_context') model = firstText(payload, 'model');
    const total = fieldsAt(payload, 'info', 'total_token_usage');
    if (payload.type !== 'token_count' || total.input_tokens === undefined) continue;
    const isInherited = before === undefined && origin?.forked_from_id !== undefined;
    const last = fieldsAt(payload, 'info', 'last_token_usage');
    const added = (name: string): number =>
      amount(isInherited ? last[name] : amount(total[name]) - amount(before?.[name]));
    const [input, cacheRead, output] = [
      added('input_tokens'),
      added('cached_input_tokens'),
      added('output_tokens'),
    ];
    before = total;
    if (input + output === 0) continue;
    const family = firstText(origin ?? {}, 'forked_from_id', 'id') ?? hash('sha256', rollout ?? '');
    const id = `${family} ${amount(total.input_tokens)} ${amount(total.output_tokens)}`;
    replies.push({
      id,
      at: timeOf(line),
      model,
      input: amount(input - cacheRead),
      cacheRead,
      cacheWrite: 0,
      output,
    });
  }
  return replies;
}

export async function conversations(since: number): Promise<Conversation[]> {
  const found: Conversation[] = [];
  for (const { file, activeAt } of await rolloutsSince(since)) {
    const origin = fieldsAt(await firstLineIn(file, /"session_meta"/), 'payload');
    const [session, folder] = [firstText(origin, 'session_id', 'id'), firstText(origin, 'cwd')];
    if (session && folder) found.push({ session, folder, activeAt });
  }
  return found;
}
