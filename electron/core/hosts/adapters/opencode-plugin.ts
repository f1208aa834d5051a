import type { HookScope } from '#shared/hosts.ts';

export const pluginSignature = '// Written by `telar setup opencode`.';

/**
 * OpenCode has plugins in place of hook commands. This one turns its calls into the events that other hosts send. It
 * uses only Node's own modules, since it runs on Bun in the command and on Node in the desktop app.
 */
export function pluginSource(scope: HookScope, telar?: string): string {
  const args = ['hook', 'opencode', ...(scope === 'project' ? [] : [`--${scope}`])];
  const launcher = telar ? JSON.stringify(telar) : "join(folder, isWindows ? 'telar.cmd' : 'telar')";
  return String.raw`${pluginSignature} It runs: telar ${args.join(' ')}
import { spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';

const folder = join(homedir(), '.local', 'bin');
const isWindows = process.platform === 'win32';
const launcher = ${launcher};

// The project's plugin and the user's are both loaded. Neither may end a session while the other handles its stop.
const folders = (globalThis[Symbol.for('telar.folders')] ??= new Map());

function hook(event, seconds) {
  return new Promise((resolve) => {
    const printed = { stdout: '', stderr: '' };
    const options = { shell: isWindows, timeout: seconds * 1000 };
    const child = spawn(isWindows ? '"' + launcher + '"' : launcher, ${JSON.stringify(args)}, options);
    for (const name of ['stdout', 'stderr'])
      child[name].setEncoding('utf8').on('data', (text) => (printed[name] += text));
    child.on('error', () => resolve(printed)).on('close', (code) => resolve({ code, ...printed }));
    child.stdin.on('error', () => {}).end(JSON.stringify(event));
  });
}

export const Telar = async ({ directory, client }) => {
  if (!existsSync(launcher)) return {};
  if (!folders.has(directory)) folders.set(directory, { stops: new Set(), isLeaving: false });
  const shared = folders.get(directory);
  const parents = new Map();
  const sessions = new Map();
  const rootOf = (id) => (parents.has(id) ? rootOf(parents.get(id)) : id);
  // To go on after "opencode run" has begun to leave, the host loads its plugins again. The old ones still hear the
  // session stop, but not what the agent said last.
  const load = (shared.${scope}Load = Symbol());
  const stateOf = (id) => sessions.get(id) ?? sessions.set(id, { replies: new Map() }).get(id);

  async function send(hook_event_name, id, fields) {
    const caller = { session_id: rootOf(id), agent_id: parents.has(id) ? id : undefined, cwd: directory };
    const event = { hook_event_name, ...caller, ...fields };
    const { code, stdout, stderr } = await hook(event, hook_event_name === 'Stop' ? 600 : 30);
    if (code === 0) return JSON.parse(stdout || '{}');
    if (hook_event_name !== 'PreToolUse') return {};
    if (code === 2) throw new Error(stderr.trim());
    if (${scope !== 'user'}) throw new Error('The hook of Telar could not run. Its owner mends it with: telar setup opencode');
    return {};
  }

  async function stop(id) {
    const { replies, said, agent } = stateOf(id);
    const fields = { last_assistant_message: said, replies: [...replies.values()] };
    const { sendBack } = await send(parents.has(id) ? 'SubagentStop' : 'Stop', id, fields);
    if (sendBack) await client.session.prompt({ path: { id }, body: { agent, parts: [{ type: 'text', text: sendBack }] } });
  }

  return {
    async 'chat.message'({ sessionID }, { message, parts }) {
      if (parents.has(sessionID)) return;
      const state = stateOf(sessionID);
      state.agent = message.agent;
      state.primed ??= await send('SessionStart', sessionID, { source: 'startup' });
      const prompt = parts.flatMap(({ type, text, synthetic }) => (type === 'text' && !synthetic ? text : []));
      await send('UserPromptSubmit', sessionID, { prompt: prompt.join('\n') });
    },
    async 'experimental.chat.system.transform'({ sessionID }, { system }) {
      const context = sessions.get(rootOf(sessionID))?.primed?.context;
      if (context) system.push(context);
    },
    async 'tool.execute.before'({ tool, sessionID, callID }, { args }) {
      await send('PreToolUse', sessionID, { tool_name: tool, tool_input: args, tool_use_id: callID });
    },
    async 'tool.execute.after'({ tool, sessionID, callID }, result) {
      const ended = tool === 'bash' ? { exit: result.metadata?.exit, output: result.output } : {};
      const { context } = await send('PostToolUse', sessionID, { tool_name: tool, tool_use_id: callID, ...ended });
      if (context && Array.isArray(result.content)) result.content.push({ type: 'text', text: context });
      else if (context) result.output += '\n\n' + context;
    },
    async 'shell.env'({ sessionID }, { env }) {
      if (sessionID) env.OPENCODE_SESSION_ID = rootOf(sessionID);
      env.PATH ??= process.env.PATH + delimiter + folder;
    },
    async 'experimental.text.complete'({ sessionID }, { text }) {
      stateOf(sessionID).said = text;
    },
    async event({ event: { type, properties } }) {
      const { sessionID, info } = properties;
      if (type === 'session.created' && info.parentID) parents.set(info.id, info.parentID);
      if (type === 'message.updated' && info.role === 'assistant') stateOf(info.sessionID).replies.set(info.id, info);
      if (type === 'session.compacted')
        stateOf(sessionID).primed = await send('SessionStart', sessionID, { source: 'compact' });
      if (type === 'permission.asked' && shared.isLeaving) {
        // Nobody is left to answer, and the host would wait for ever.
        const path = { id: sessionID, permissionID: properties.id };
        await client.postSessionIdPermissionsPermissionId({ path, body: { response: 'reject' } });
      }
      if (type !== 'session.idle' || shared.${scope}Load !== load) return;
      // The host does not wait for this, and may be on its way out.
      const stopping = stop(sessionID).catch(() => {});
      shared.stops.add(stopping);
      await stopping;
      shared.stops.delete(stopping);
    },
    async dispose() {
      // "opencode run" leaves at its first stop, but waits for this. So an agent that was sent back can finish.
      shared.isLeaving = true;
      while (shared.stops.size > 0) await Promise.all(shared.stops);
      shared.isLeaving = false;
      await Promise.all([...sessions.keys()].filter((id) => !parents.has(id)).map((id) => send('SessionEnd', id)));
    },
  };
};
`;
}
