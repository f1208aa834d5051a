import { basename, join } from 'node:path';
import type { ReplyUsage } from '#shared/operations/hosts/usage.ts';
import type { Fields } from './adapter.ts';
import { amount, fieldsAt, firstText } from './fields.ts';
import { linesIn, recordsBelow, timeOf } from './records.ts';

type Tokens = Pick<ReplyUsage, 'input' | 'cacheRead' | 'cacheWrite' | 'output'>;

interface Transcript {
  /** Without those that a fork has copied from its parent. */
  replies: ReplyUsage[];
  /** Claude Code's own figures, unless a reply has come since. They go on through a resume and a fork. */
  cost: Fields | undefined;
  /** It carries on a conversation whose earlier replies are not among these. */
  isSequel: boolean;
}

export async function transcriptIn(file: string): Promise<Transcript> {
  const replies = new Map<string, ReplyUsage>();
  const copied = new Set<string>();
  let cost: Fields | undefined;
  let startsCompacted = false;
  for await (const line of linesIn(file, /"usage"|"cost-state"|"compact_boundary"/)) {
    if (line.type === 'cost-state') cost = line.hasUnknownModelCost === true ? undefined : line;
    if (line.subtype === 'compact_boundary') startsCompacted ||= replies.size === 0;
    const reply = line.type === 'assistant' ? replyIn(line) : undefined;
    // One reply spans several lines, and the one with the most output is the last.
    if (reply === undefined || reply.output < (replies.get(reply.id)?.output ?? 0)) continue;
    if (!replies.has(reply.id)) cost = undefined;
    if ((line.requestSessionId ?? line.sessionId) !== line.sessionId) copied.add(reply.id);
    replies.set(reply.id, reply);
  }
  let tokens = 0;
  for (const reply of replies.values()) {
    tokens += reply.input + reply.cacheRead + reply.cacheWrite + reply.output;
    reply.upTo = { source: basename(file), tokens };
  }
  const own = [...replies.values()].filter(({ id }) => !copied.has(id));
  return { replies: own, cost, isSequel: startsCompacted || copied.size > 0 };
}

export function replyIn(line: Fields): ReplyUsage | undefined {
  const message = fieldsAt(line.message);
  const [id, usage] = [firstText(message, 'id'), fieldsAt(message.usage)];
  if (id === undefined) return undefined;
  return {
    id,
    at: timeOf(line),
    model: firstText(message, 'model'),
    input: amount(usage.input_tokens),
    cacheRead: amount(usage.cache_read_input_tokens),
    cacheWrite: amount(usage.cache_creation_input_tokens),
    output: amount(usage.output_tokens),
  };
}

/**
 * Its own figure is one sum, for subagents and for calls that leave no reply too, so it is shared out. The sum of a
 * fork holds its parent's, so there a reply costs only what its tokens cost.
 */
export async function usageIn(file: string): Promise<ReplyUsage[]> {
  const { replies, cost, isSequel } = await transcriptIn(file);
  for (const subagent of await recordsBelow(join(file.replace(/\.jsonl$/, ''), 'subagents'), 0, 0))
    replies.push(...(await transcriptIn(subagent.file)).replies);
  if (cost === undefined) return replies;
  const priced = replies.map((reply) => ({ ...reply, usd: priceOf(reply, cost) }));
  if (isSequel) return priced;
  const areAllPriced = priced.every(({ usd }) => usd !== undefined);
  const shareOf = (reply: ReplyUsage): number => (areAllPriced ? amount(reply.usd) : weightOf(reply));
  const shares = priced.reduce((sum, reply) => sum + shareOf(reply), 0) || 1;
  return priced.map((reply) => ({ ...reply, usd: (amount(cost.totalCostUSD) * shareOf(reply)) / shares }));
}

/** How the kinds of token compare in price, which is about the same for all of its models. */
function weightOf({ input, cacheRead, cacheWrite, output }: Tokens): number {
  return input + cacheRead / 10 + cacheWrite + output * 5;
}

/** At the rate that Claude Code has charged for the reply's model. It marks a long context as in `model[1m]`. */
function priceOf(reply: ReplyUsage, cost: Fields): number | undefined {
  if (weightOf(reply) === 0) return 0;
  const byModel = Object.entries(fieldsAt(cost.modelUsage));
  const used = fieldsAt(byModel.find(([model]) => model.split('[')[0] === reply.model)?.[1]);
  const weight = weightOf({
    input: amount(used.inputTokens),
    cacheRead: amount(used.cacheReadInputTokens),
    cacheWrite: amount(used.cacheCreationInputTokens),
    output: amount(used.outputTokens),
  });
  return weight === 0 ? undefined : (amount(used.costUSD) * weightOf(reply)) / weight;
}
