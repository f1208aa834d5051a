import { homedir } from 'node:os';
import type { Announcements } from '#core/identity/sessions/announcements.ts';
import { bindSubagent, delegate, ownDelegate } from '#core/identity/sessions/delegation.ts';
import { sessionOf } from '#core/identity/sessions/sessions.ts';
import type { Call } from '#core/kernel/dispatch/call.ts';
import { leaseOfSession } from '#core/queue/claims/leases.ts';
import { readCommand } from '#shared/commands/read-command.ts';
import { commandSignature, toolPrefix, toolSignature } from '#shared/tools.ts';
import type { Attempted } from './facts/survey.ts';

/** The Telar calls in a question, and the tokens with which they are made. */
export interface TelarCalls {
  signatures: string[];
  tokens: string[];
  isTool: boolean;
}

export function telarCallsIn(
  { tool, args = {}, command }: Attempted,
  cwd = homedir(),
): TelarCalls | undefined {
  if (tool?.startsWith(toolPrefix)) {
    return { signatures: [toolSignature(tool.slice(toolPrefix.length), args)], tokens: [], isTool: true };
  }
  if (!/telar/i.test(command ?? '')) return undefined;
  const { steps, identity } = readCommand(command ?? '', { cwd, home: homedir() });
  const signatures = steps.flatMap(({ telar, run, argv }) => {
    if (run !== undefined) return commandSignature(['run']);
    const program = argv.findIndex((word) => /telar(\.cjs)?$/.test(word));
    return telar === undefined ? [] : commandSignature(argv.slice(program + 1));
  });
  return { signatures, tokens: identity.flatMap(({ value }) => value ?? []), isTool: false };
}

/** Notes the Telar calls that the guard has let pass, so that each joins the session that asked. */
export function announce(call: Call, announcements: Announcements, calls: TelarCalls, callId?: string): void {
  const { subagent, host } = call.actor;
  if (subagent !== undefined) giveOwnSession(call, subagent, calls);
  const origin = {
    session: sessionOf(call).root,
    subagent,
    host,
    callId,
    cwd: calls.isTool ? call.place.cwd : undefined,
  };
  // A host that runs on a token has it in its environment, and needs no joining.
  if (subagent !== undefined || origin.session === call.actor.name) {
    for (const signature of calls.signatures) announcements.announce(signature, origin);
  }
}

/** A subagent shares its parent's session until it presents a token or claims work of its own. */
function giveOwnSession(call: Call, subagent: string, { signatures, tokens: [token] }: TelarCalls): void {
  const caller = sessionOf(call);
  if (caller.parent !== null) return;
  const held = leaseOfSession(call.db, caller.name)?.work;
  const claims = signatures.some(
    (signature) =>
      /^(call )?work[ ._](claim|start)\b/.test(signature) &&
      !(held && new RegExp(`\\b${held}\\b`).test(signature)),
  );
  const presented = token === undefined ? undefined : ownDelegate(call.db, caller, token);
  const session = presented ?? (claims ? delegate(call, { name: subagent.slice(0, 12) }).session : undefined);
  if (session !== undefined && session.subagent === null) bindSubagent(call, session, subagent);
}
