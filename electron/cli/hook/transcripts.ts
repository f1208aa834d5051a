import { createReadStream, existsSync, readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { createInterface } from 'node:readline';
import { call, type CallOptions } from '../client/call-core.ts';

interface Message {
  id?: string;
  usage?: Record<string, number | undefined>;
}

const counted = ['input_tokens', 'output_tokens', 'cache_creation_input_tokens', 'cache_read_input_tokens'];

/** Reports the tokens in a Claude Code transcript and in those of its subagents. Each is counted once. */
export async function reportTranscript(transcript: string, options: CallOptions): Promise<void> {
  const folder = join(transcript.replace(/\.jsonl$/, ''), 'subagents');
  const subagents = existsSync(folder) ? readdirSync(folder).filter((name) => name.endsWith('.jsonl')) : [];
  for (const file of [transcript, ...subagents.map((name) => join(folder, name))].filter((each) =>
    existsSync(each),
  )) {
    const tokens = await tokensIn(file);
    if (tokens > 0) await call('usage.report', { tokens, source: basename(file) }, options);
  }
}

async function tokensIn(file: string): Promise<number> {
  const replies = new Map<string | undefined, Message['usage']>();
  for await (const line of createInterface({ input: createReadStream(file) })) {
    const { id, usage } = assistantMessageIn(line);
    // One reply spans several lines, and the one with the most output is the last.
    if (usage && (usage.output_tokens ?? 0) >= (replies.get(id)?.output_tokens ?? 0)) replies.set(id, usage);
  }
  return [...replies.values()]
    .flatMap((usage) => counted.map((name) => usage?.[name] ?? 0))
    .reduce((sum, each) => sum + each, 0);
}

function assistantMessageIn(line: string): Message {
  if (!line.includes('"usage"')) return {};
  try {
    const { type, message = {} } = JSON.parse(line) as { type?: string; message?: Message };
    return type === 'assistant' ? message : {};
  } catch {
    // The host may be in the middle of writing its last line.
    return {};
  }
}
