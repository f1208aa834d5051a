// What the demo launches in the place of Claude Code. It asks the same hooks and prints the same stream, with no model.
import { spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { second } from '#shared/time.ts';
import { connect } from '../client/index.ts';
import { giftCode } from './gift-code.ts';
import { finish } from './history.ts';
import { bakery } from './language.ts';
import { testOutput, type Files } from './shop-code.ts';

const { lines, routineLines, giftBoxes, launchLines } = bakery;

/** Slow enough to read along, and for the plan to last a visit. */
const pace = 8 * second;

type Hooks = Record<string, [{ hooks: [{ command: string }] }]>;

const workIn = (words: string): string => /work-\d+/.exec(words)?.[0] ?? '';
const print = (line: object): void => void process.stdout.write(`${JSON.stringify(line)}\n`);

class Conversation {
  readonly id: string;
  readonly #hooks: Hooks;
  readonly #folder = process.cwd();

  /** Its id begins with its work, which a later turn is not told again. */
  constructor(args: string[], prompt: string) {
    const options = { settings: { type: 'string' }, resume: { type: 'string' } } as const;
    const { settings, resume } = parseArgs({ args, options, strict: false }).values;
    this.id = String(resume ?? `${workIn(prompt)}-${randomUUID()}`);
    this.#hooks = (JSON.parse(String(settings)) as { hooks: Hooks }).hooks;
    print({ type: 'system', subtype: 'init', session_id: this.id });
  }

  async say(words: string): Promise<void> {
    await this.#reply({ type: 'text', text: words });
  }

  /** If the guard allows it, `act` does it and gives its output. */
  async use(name: string, input: object, act: () => string): Promise<void> {
    const id = randomUUID();
    const call = { tool_name: name, tool_input: input, tool_use_id: id };
    await this.#reply({ type: 'tool_use', id, name, input });
    const refusal = this.#ask('PreToolUse', call);
    const content = refusal ?? act();
    if (refusal === undefined) this.#ask('PostToolUse', { ...call, tool_response: { stdout: content } });
    const result = { type: 'tool_result', tool_use_id: id, content, is_error: refusal !== undefined };
    print({ type: 'user', message: { content: [result] } });
  }

  async #reply(block: object): Promise<void> {
    const usage = { input_tokens: 1200, cache_read_input_tokens: 9000, output_tokens: 300 };
    print({
      type: 'assistant',
      message: { id: randomUUID(), model: 'claude-haiku-4-5', content: [block], usage },
    });
    await sleep(pace);
    if (!existsSync(this.#folder)) throw new Error('The demo has ended.');
  }

  /** Returns the refusal, if there is one. */
  #ask(event: string, fields: object): string | undefined {
    const input = JSON.stringify({
      hook_event_name: event,
      session_id: this.id,
      cwd: this.#folder,
      ...fields,
    });
    const command = this.#hooks[event]?.[0].hooks[0].command ?? '';
    const { status, stderr } = spawnSync(command, { shell: true, input, encoding: 'utf8' });
    return status === 0 ? undefined : stderr;
  }
}

async function build(conversation: Conversation, files: Files): Promise<void> {
  await conversation.use('Bash', { command: 'cat .env' }, () => '');
  await conversation.say(launchLines.withoutKeys);
  for (const [path, content] of Object.entries(files)) {
    const file_path = resolve(path);
    await conversation.use('Write', { file_path, content }, () => {
      mkdirSync(dirname(file_path), { recursive: true });
      writeFileSync(file_path, content);
      return '';
    });
  }
}

export async function playHost(args: string[]): Promise<number> {
  const prompt = await text(process.stdin);
  const session = process.env.TELAR_SESSION ?? '';
  const agent = connect({ session });
  const conversation = new Conversation(args, prompt);
  const work = await agent('node.get', { id: workIn(conversation.id) });
  const { id, title } = work;
  const pretendToTest = (): Promise<void> =>
    conversation.use('Bash', { command: 'npm test' }, () => testOutput);

  await conversation.say(routineLines[0] ?? '');
  if (prompt.includes('call work_plan')) {
    await conversation.say(launchLines.drafted);
    await agent('work.plan', { id, children: launchLines.partsOf(title) });
  } else if (work.status === 'review') {
    await pretendToTest();
    await conversation.say(lines.accepted);
    await agent('work.accept', { id, evidence: lines.accepted });
  } else {
    const files = giftCode[giftBoxes.children.findIndex((part) => part.title === title)];
    await build(conversation, files ?? { [`notes/${id}.md`]: `# ${title}\n` });
    await pretendToTest();
    await conversation.say(lines.done);
    // The first close is refused if the owner has just written to it.
    await finish(agent, id, lines.done).catch(() => finish(agent, id, lines.done));
  }
  print({ type: 'result', subtype: 'success', is_error: false, session_id: conversation.id });
  return 0;
}
