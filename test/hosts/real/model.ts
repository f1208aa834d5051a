import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

export interface ToolCall {
  name: string;
  input: object | string;
  namespace?: string;
}

/** One turn of the model: a tool call, or its last word. */
export type Turn = ToolCall | string;

/** What every scripted reply claims to have cost. */
export const usagePerReply = { input: 100, cached: 40, output: 10 };
const { input: fresh, cached, output } = usagePerReply;

const event = (data) => `${data.type ? `event: ${data.type}\n` : ''}data: ${JSON.stringify(data)}\n\n`;

/** How each vendor streams one reply, and where a request holds what the last tool gave back. */
const dialects = {
  '/v1/messages': {
    said: ({ messages }) => messages.slice(messages.findLastIndex(({ role }) => role === 'assistant') + 1),
    reply(turn: Turn, id: string, { model }) {
      const usage = { input_tokens: fresh, cache_read_input_tokens: cached, output_tokens: output };
      const [content_block, delta] =
        typeof turn === 'string'
          ? [
              { type: 'text', text: '' },
              { type: 'text_delta', text: turn },
            ]
          : [
              { type: 'tool_use', id: `toolu_${id}`, name: turn.name, input: {} },
              { type: 'input_json_delta', partial_json: JSON.stringify(turn.input) },
            ];
      return [
        {
          type: 'message_start',
          message: { id: `msg_${id}`, type: 'message', role: 'assistant', model, content: [], usage },
        },
        { type: 'content_block_start', index: 0, content_block },
        { type: 'content_block_delta', index: 0, delta },
        { type: 'content_block_stop', index: 0 },
        {
          type: 'message_delta',
          delta: { stop_reason: typeof turn === 'string' ? 'end_turn' : 'tool_use' },
          usage,
        },
        { type: 'message_stop' },
      ].map(event);
    },
  },
  '/v1/responses': {
    said: ({ input }) =>
      input.slice(
        input.findLastIndex(({ type, role }) => type?.endsWith('_call') || role === 'assistant') + 1,
      ),
    reply(turn: Turn, id: string) {
      const call =
        typeof turn === 'string'
          ? undefined
          : { call_id: `call_${id}`, name: turn.name, namespace: turn.namespace };
      const item =
        typeof turn === 'string'
          ? {
              type: 'message',
              role: 'assistant',
              id: `msg_${id}`,
              content: [{ type: 'output_text', text: turn }],
            }
          : typeof turn.input === 'string'
            ? { type: 'custom_tool_call', ...call, input: turn.input }
            : { type: 'function_call', ...call, arguments: JSON.stringify(turn.input) };
      const usage = {
        input_tokens: fresh + cached,
        input_tokens_details: { cached_tokens: cached },
        output_tokens: output,
        total_tokens: fresh + cached + output,
      };
      return [
        { type: 'response.created', response: { id } },
        { type: 'response.output_item.done', item },
        { type: 'response.completed', response: { id, usage } },
      ].map(event);
    },
  },
  ':streamGenerateContent': {
    said: ({ contents }) => contents.slice(contents.findLastIndex(({ role }) => role === 'model') + 1),
    reply(turn: Turn) {
      const part =
        typeof turn === 'string' ? { text: turn } : { functionCall: { name: turn.name, args: turn.input } };
      const usageMetadata = {
        promptTokenCount: fresh + cached,
        cachedContentTokenCount: cached,
        candidatesTokenCount: output,
        totalTokenCount: fresh + cached + output,
      };
      return [
        event({
          candidates: [{ content: { role: 'model', parts: [part] }, finishReason: 'STOP' }],
          usageMetadata,
        }),
      ];
    },
  },
  '/v1/chat/completions': {
    said: ({ messages }) => messages.slice(messages.findLastIndex(({ role }) => role === 'assistant') + 1),
    reply(turn: Turn, id: string) {
      const delta =
        typeof turn === 'string'
          ? { content: turn }
          : {
              tool_calls: [
                {
                  index: 0,
                  id: `call_${id}`,
                  type: 'function',
                  function: { name: turn.name, arguments: JSON.stringify(turn.input) },
                },
              ],
            };
      const usage = {
        prompt_tokens: fresh + cached,
        prompt_tokens_details: { cached_tokens: cached },
        completion_tokens: output,
      };
      return [
        event({ id, choices: [{ index: 0, delta: { role: 'assistant', ...delta } }] }),
        event({
          id,
          choices: [{ index: 0, delta: {}, finish_reason: typeof turn === 'string' ? 'stop' : 'tool_calls' }],
          usage,
        }),
        'data: [DONE]\n\n',
      ];
    },
  },
};

/** A step of a script. One that is a function runs when its turn comes, as the owner might act meanwhile. */
export type Step = Turn | ((heard: string) => Promise<Turn>);

/** Plays a model on loopback. When the script has run out, it says that it is done. */
export async function scriptedModel(shellTool: string) {
  const script: Step[] = [];
  /** A subagent may run beside its parent. Its turns are those that lack the user's request. */
  const subagent = { script: [] as Step[], heard: [] as string[], lacks: '' };
  /** Before each of its turns: what was new to the model, and all that it had been given. */
  const heard: string[] = [];
  const requests: string[] = [];
  let replies = 0;

  const server = createServer((request, response) => {
    const path = request.url.replace(/\?.*/, '');
    const dialect = Object.entries(dialects).find(([ending]) => path.endsWith(ending))?.[1];
    if (dialect === undefined) return void response.writeHead(404).end('{}');
    void json(request).then(async (body) => {
      // A request with no shell tool asks for a title or a summary, and is no turn of the conversation.
      const isTurn = JSON.stringify(body.tools ?? []).includes(`"${shellTool}"`);
      const speaker = JSON.stringify(body).includes(subagent.lacks) ? { script, heard } : subagent;
      if (isTurn) {
        speaker.heard.push(JSON.stringify(dialect.said(body)));
        requests.push(JSON.stringify(body));
      }
      const step = isTurn ? (speaker.script.shift() ?? 'Done.') : 'A title';
      const turn = typeof step === 'function' ? await step(speaker.heard.at(-1)) : step;
      response.writeHead(200, { 'Content-Type': 'text/event-stream' });
      response.end(dialect.reply(turn, String(++replies), body).join(''));
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return { url: `http://127.0.0.1:${server.address().port}`, script, heard, requests, subagent };
}
