import { readFileSync } from 'node:fs';
import { findHost, hostSigns, type AgentHost } from '#shared/hosts.ts';
import { commandSignature, unknownCall } from '#shared/tools.ts';

/** Who is calling and from where. */
export interface Identity {
  /** In place of the key of agents: the owner's bearer, or a delegated session's token. */
  bearer?: string;
  session?: string;
  subagent?: string;
  host?: AgentHost;
  cwd?: string;
  byHook?: boolean;
  /** Lets the call join the session whose hook passed it. */
  call?: string;
  /** For a caller that is not sure of its session: the host's id of the tool call, or `unknownCall`. */
  callId?: string;
}

export function currentIdentity(): Identity {
  const { env } = process;
  const cwd = currentFolder();
  if (env.TELAR_TOKEN) return { bearer: env.TELAR_TOKEN, cwd };
  const host = findHost((signs) =>
    [signs.sessionVariable, signs.threadVariable, signs.markVariable].some((name = '') => env[name]),
  );
  // A name that the user chose is left alone, unless a host shares it among its subagents.
  if (env.TELAR_SESSION && host === undefined) return { session: env.TELAR_SESSION, cwd };
  const { sessionVariable = '', threadVariable = '' } = host ? hostSigns[host] : {};
  const session = env.TELAR_SESSION || env[sessionVariable];
  const call = `${process.pid} ${commandSignature(process.argv.slice(2))}`;
  if (session) return { session, host, cwd, call };
  return { session: env[threadVariable] || terminalSession(), host, cwd, call, callId: unknownCall };
}

/** Undefined when the folder has been removed. */
export function currentFolder(): string | undefined {
  try {
    return process.cwd();
  } catch {
    return undefined;
  }
}

/** The same name for every command typed in one terminal, pipes and subshells included. */
function terminalSession(): string {
  const { TMUX_PANE, TERM_SESSION_ID, WT_SESSION } = process.env;
  const id = linuxTerminal() ?? (TMUX_PANE || TERM_SESSION_ID || WT_SESSION)?.replaceAll(/\W/g, '').slice(-8);
  return id ? `terminal-${id}` : 'terminal';
}

function linuxTerminal(): string | undefined {
  if (process.platform !== 'linux') return undefined;
  const stat = readFileSync('/proc/self/stat', 'utf8');
  const [_state, _parent, _group, session, terminal] = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  return terminal === '0' ? undefined : session;
}
