import type { AgentHost, HookScope } from '#shared/hosts.ts';

// A project's files name no path of this machine. They find Telar through a launcher in a fixed place, which
// only those who ran `telar setup` have.

const launcher = '"$HOME/.local/bin/telar"';
export const findLauncher = 'PATH="$HOME/.local/bin:$PATH"';

interface Hook {
  host: AgentHost;
  scope: HookScope;
  /** It runs before a tool. */
  guards: boolean;
  /** Project-relative. */
  hookFile: string;
}

const wordsOf = ({ host, scope }: Hook): string => `hook ${host}${scope === 'user' ? ' --user' : ''}`;
const crashed = ({ host }: Hook): string =>
  `The hook of Telar could not run. Its owner mends it with: telar setup ${host}`;

/**
 * Hosts run a tool when its hook crashes, so before a tool any failure is turned into a refusal. At other events exit
 * code 2 would erase a request or keep the agent from stopping, so there it never is.
 */
export function posixCommand(hook: Hook): string {
  const run = `[ -e ${launcher} ] || exit 0; ${findLauncher}; telar ${wordsOf(hook)}`;
  if (!hook.guards) return `${run} || exit 1`;
  // A Telar that is broken must not stop the user's other projects.
  const isConnected = `grep -qs telar "$(git rev-parse --show-toplevel 2>/dev/null)/${hook.hookFile}"`;
  const elsewhere = hook.scope === 'user' ? `${isConnected} || exit 0; ` : '';
  return `${run} || { [ $? = 2 ] && exit 2; ${elsewhere}echo "${crashed(hook)}" >&2; exit 2; }`;
}

/** Windows cannot run the launcher that has no extension, which is there for Git Bash. */
export function powerShellCommand(hook: Hook): string {
  const find = `$telar = ${launcher}; if ($env:OS -eq 'Windows_NT') { $telar += '.cmd' }; if (!(Test-Path -LiteralPath $telar)) { exit 0 }`;
  const run = `${find}; & $telar ${wordsOf(hook)}; if ($LASTEXITCODE -eq 0) { exit 0 }`;
  if (!hook.guards) return `${run}; exit 1`;
  const isConnected = `(Get-Content -LiteralPath "$(git rev-parse --show-toplevel 2>$null)/${hook.hookFile}" -ErrorAction Ignore) -match 'telar'`;
  const elsewhere = hook.scope === 'user' ? `if (!(${isConnected})) { exit 0 }; ` : '';
  return `${run}; if ($LASTEXITCODE -ne 2) { ${elsewhere}[Console]::Error.WriteLine('${crashed(hook)}') }; exit 2`;
}

/**
 * One line for both shells, because the file is committed and a host on Windows may run it in PowerShell. To that,
 * all from `<#` to `#>` is a comment. A POSIX shell has ended before it gets past them.
 */
export function hookCommand(hook: Hook): string {
  return `echo \`# <#\` >/dev/null; ${posixCommand(hook)}; exit #> >$null; ${powerShellCommand(hook)}`;
}

export function isHookCommand(command: unknown): boolean {
  return typeof command === 'string' && /\btelar hook \w+/.test(command);
}
