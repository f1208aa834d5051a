// Plays Claude Code in its headless mode, from a script: the same flags, hooks and stream, and no model.
import { execSync, spawnSync } from 'node:child_process';
import { appendFileSync, existsSync, mkdirSync, readFileSync, writeFileSync, writeSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';

const stage = process.env.STAND_IN_STAGE;
const flag = (name: string) =>
  process.argv.includes(name) ? process.argv[process.argv.indexOf(name) + 1] : undefined;
const prompt = readFileSync(0, 'utf8');
const session_id = flag('--resume') ?? `${/work-\d+/.exec(prompt)?.[0]}-${process.pid}`;
const work = /work-\d+/.exec(session_id)?.[0];
const { hooks } = JSON.parse(flag('--settings'));

const { pid, argv, env } = process;
appendFileSync(
  join(stage, `${work}.starts`),
  `${JSON.stringify({ prompt, pid, argv, env, cwd: process.cwd() })}\n`,
);
const turn =
  readFileSync(join(stage, `${work}.starts`), 'utf8')
    .trim()
    .split('\n').length - 1;
const steps = JSON.parse(readFileSync(join(stage, `${work}.script`), 'utf8'))[turn] ?? [];

const print = (line) => writeSync(1, `${typeof line === 'string' ? line : JSON.stringify(line)}\n`);
let replies = 0;
function reply(block, tokens = 10) {
  const usage = { input_tokens: tokens, output_tokens: 0 };
  print({
    type: 'assistant',
    message: {
      id: `${pid}-${++replies}`,
      model: flag('--model') ?? 'claude-haiku-4-5',
      content: [block],
      usage,
    },
  });
}
function hook(hook_event_name: string, fields = {}) {
  const input = JSON.stringify({ hook_event_name, session_id, cwd: process.cwd(), ...fields });
  const answer = spawnSync(hooks[hook_event_name][0].hooks[0].command, {
    shell: true,
    input,
    encoding: 'utf8',
  });
  appendFileSync(join(stage, `${work}.told`), answer.stdout);
  return answer;
}
function callTool(name: string, input, act: () => string | void, isGuarded = true) {
  const call = { tool_name: name, tool_input: input, tool_use_id: `${pid}-tool-${replies}` };
  reply({ type: 'tool_use', id: call.tool_use_id, name, input });
  const { status, stderr } = isGuarded ? hook('PreToolUse', call) : { status: 0, stderr: '' };
  const content = status === 0 ? act() || '' : stderr;
  if (isGuarded && status === 0) hook('PostToolUse', { ...call, tool_response: { stdout: content } });
  print({
    type: 'user',
    message: {
      content: [{ type: 'tool_result', tool_use_id: call.tool_use_id, content, is_error: status !== 0 }],
    },
  });
}

let said;
if (!steps[0]?.early) print({ type: 'system', subtype: 'init', session_id });
for (const step of steps) {
  if (step.say) reply({ type: 'text', text: (said = step.say) }, step.tokens);
  if (step.chatter)
    for (let line = 0; line < step.chatter; line++)
      reply({ type: 'text', text: `Line ${(step.from ?? 0) + line}` }, 0);
  if (step.print) print(step.print);
  if (step.complain) writeSync(2, `${step.complain}\n`);
  if (step.shell)
    callTool(
      'Bash',
      { command: step.shell },
      () => spawnSync(step.shell, { shell: true, encoding: 'utf8' }).stdout,
    );
  if (step.leave) execSync(step.leave, { stdio: 'ignore' });
  if (step.write) {
    const file_path = join(process.cwd(), step.write);
    const write = () => {
      mkdirSync(dirname(file_path), { recursive: true });
      writeFileSync(file_path, step.content ?? `${work}\n`);
    };
    callTool('Write', { file_path, content: step.content ?? `${work}\n` }, write, !step.unguarded);
  }
  while (step.until && !existsSync(join(stage, step.until)))
    await (existsSync(stage) ? setTimeout(25) : process.exit(1));
  if (step.exit !== undefined) process.exit(step.exit);
}
hook('Stop', { last_assistant_message: said });
print({ type: 'result', subtype: 'success', is_error: false, result: said, session_id });
