import { readFileSync } from 'node:fs';
import { commandSignature } from '#shared/tools.ts';

/** Who is calling and from where. */
export interface Identity {
  /** In place of the key of agents: the owner's bearer, or a delegated session's token. */
  bearer?: string;
  session?: string;
  subagent?: string;
  host?: string;
  cwd?: string;
  byHook?: boolean;
  /** Lets the call join the session whose hook passed it. */
  call?: string;
}

export function currentIdentity(): Identity {
  const { TELAR_TOKEN, TELAR_SESSION, CLAUDE_CODE_SESSION_ID, CODEX_THREAD_ID } = process.env;
  const cwd = currentFolder();
  if (TELAR_TOKEN) return { bearer: TELAR_TOKEN, cwd };
  const host = (CODEX_THREAD_ID && 'codex') || (CLAUDE_CODE_SESSION_ID && 'claude') || undefined;
  // A name that the user chose is left alone, unless a host shares it among its subagents.
  if (TELAR_SESSION && host === undefined) return { session: TELAR_SESSION, cwd };
  const call = `${process.pid} ${commandSignature(process.argv.slice(2))}`;
  return {
    session: TELAR_SESSION || CLAUDE_CODE_SESSION_ID || CODEX_THREAD_ID || terminalSession(),
    host,
    cwd,
    call,
  };
}

/** Undefined when the folder has been removed. */
function currentFolder(): string | undefined {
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
