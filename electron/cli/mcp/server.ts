import { McpServer, type CallToolResult } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { jsonSchemaOf } from '#shared/describe-operations.ts';
import { toFailure, unwrap } from '#shared/errors.ts';
import type { Notice } from '#shared/events.ts';
import { findHost, hostSigns, launchVariables } from '#shared/hosts.ts';
import { operations, type OperationName } from '#shared/operations/index.ts';
import {
  organisationTools,
  toolName,
  toolOperations,
  toolSignature,
  unknownCall,
  judgingTools,
} from '#shared/tools.ts';
import { version } from '#shared/version.ts';
import { call, callCore, newIdempotencyKey, type CallOptions } from '../client/call-core.ts';
import { currentIdentity, type Identity } from '../client/identity.ts';
import { parseFlags } from '../flags.ts';
import { runChecks } from '../run-checks.ts';
import { fits, largestBriefing, shorten } from './fit.ts';
import { unstringified } from './stringified.ts';
import { defineTool, type Arguments } from './tools.ts';

type AnyReply = { items?: unknown[]; notices?: Notice[]; id?: string; work?: { id?: string } };

const instructions =
  'Unless Telar has told you that work opens by itself, call work_start or work_claim before you change anything, follow the briefing that it returns, and end with work_close. ' +
  'A hint such as `telar work claim` means the tool work_claim.';

export async function run(args: string[]): Promise<number> {
  parseFlags('telar mcp', args, {});
  const serving = serveStdio(() => {
    const server = new McpServer({ name: 'telar', version }, { instructions });
    for (const operation of [
      ...toolOperations,
      ...(isOrganised(process.cwd())
        ? organisationTools
        : process.env[launchVariables.mark]
          ? judgingTools
          : []),
    ]) {
      const { effect, input: contract } = operations[operation];
      const schema = jsonSchemaOf(contract, 'input');
      server.registerTool(toolName(operation), defineTool(operation), (input, { mcpReq }) =>
        callTool(operation, unstringified(input, schema) as Arguments, {
          identity: identityFor(operation, input, mcpReq._meta ?? {}, server.server.getClientVersion()?.name),
          // A wait ends with its caller. A write that was asked for is made.
          signal: effect === 'read' ? mcpReq.signal : undefined,
        }),
      );
    }
    return server;
  });
  await once(process.stdin, 'close');
  await serving.close();
  return 0;
}

function isOrganised(folder: string): boolean {
  return (
    existsSync(join(folder, 'telar.json')) || (dirname(folder) !== folder && isOrganised(dirname(folder)))
  );
}

/**
 * A host names its thread in each call, or the call itself, or neither. The session in the environment is the one in
 * which this server was started, and may have ended. With nothing to go by, each run of this server is a session.
 */
function identityFor(operation: OperationName, input: Arguments, meta: Arguments, client = ''): Identity {
  const { bearer, cwd, host: starter } = currentIdentity();
  const { TELAR_SESSION } = process.env;
  if (bearer !== undefined || TELAR_SESSION) return { bearer, cwd, session: TELAR_SESSION };
  const host = findHost(({ mcpClient }) => mcpClient.test(client)) ?? starter;
  const caller = { cwd, host, call: `${newIdempotencyKey()} ${toolSignature(toolName(operation), input)}` };
  if (typeof meta.threadId === 'string') return { ...caller, session: meta.threadId };
  const callId = Object.entries(meta).find(([name]) => name.endsWith('/toolUseId'))?.[1];
  const session = (host && process.env[hostSigns[host].sessionVariable ?? '']) || ownSession;
  return { ...caller, session, callId: typeof callId === 'string' ? callId : unknownCall };
}

/** An agent whose shell cannot reach the core has no other way to run them. The close says what is wrong, if anything. */
async function runDueChecks(options: CallOptions): Promise<void> {
  const quietly = { ...options, leavesNotices: true };
  const { checks } = await call('check.list', {}, quietly);
  if (checks.some(({ status }) => status === 'due' || status === 'failed')) await runChecks(quietly);
}

const ownSession = `mcp-${process.pid}-${Date.now().toString(36)}`;

async function callTool(
  operation: OperationName,
  given: Arguments,
  options: CallOptions,
): Promise<CallToolResult> {
  const input = Number(given.maxTokens) > largestBriefing ? { ...given, maxTokens: largestBriefing } : given;
  const send = async (changes: Arguments = {}): Promise<AnyReply> =>
    unwrap(await callCore(operation, { ...input, ...changes }, options)) as AnyReply;
  try {
    const host = options.identity?.host;
    if (operation === 'work.close' && host && hostSigns[host].isSandboxed)
      await runDueChecks(options).catch(() => {});
    let reply = await send();
    // A shorter page is asked for, not cut, so that its `next` leads to the rest.
    while (reply.items !== undefined && reply.items.length > 1 && !fits(reply)) {
      const cut = 'The page was shortened to fit. Pass `next` as `cursor` for the rest.';
      const shorter = await send({ limit: Math.floor(reply.items.length / 2) });
      const notices = [...(reply.notices ?? []), ...(shorter.notices ?? [])];
      reply = Object.assign(shorter, { cut }, notices.length > 0 && { notices });
    }
    const structuredContent = shorten(reply, (kept) => advice(operation, input, reply, kept)) as Record<
      string,
      unknown
    >;
    return { structuredContent, content: [{ type: 'text', text: JSON.stringify(structuredContent) }] };
  } catch (thrown) {
    const error = shorten(toFailure(thrown), () => 'The message was shortened.');
    return { isError: true, content: [{ type: 'text', text: JSON.stringify({ error }) }] };
  }
}

function advice(operation: OperationName, input: Arguments, reply: AnyReply, kept: number): string {
  const id = reply.work?.id ?? reply.id;
  const bodyFrom = Number(input.bodyFrom ?? 0) + kept;
  const rest =
    operation.startsWith('node.') || reply.work?.id
      ? `node_get with id ${id} and bodyFrom ${bodyFrom}`
      : 'node_get, or the command';
  return `Long texts and lists were cut to fit. For the rest of a body: ${rest}. \`telar call\` returns any reply whole.`;
}
