import { findLauncher } from './hook-commands.ts';
import { hasPosixShell, isWindows } from './system-shell.ts';

export type McpServer = { command: string; args: string[] };

// A host starts its servers with no shell, and no one program on every system can find the user's home folder.

const throughSh = { command: 'sh', args: ['-c', `${findLauncher}; exec "$@"`, 'sh', 'telar', 'mcp'] };
/** Hosts would escape quotes in a way that cmd does not read. `!NAME!` needs none, whatever the folders are called. */
const throughCmd = {
  command: 'cmd',
  args: ['/d', '/v:on', '/s', '/c', String.raw`set PATH=!USERPROFILE!\.local\bin;!PATH!&& telar.cmd mcp`],
};
const fromPath = { command: 'telar', args: ['mcp'] };

export const mcpServer: McpServer = isWindows ? throughCmd : hasPosixShell ? throughSh : fromPath;

/** What setup writes here or has written on a teammate's system. Elsewhere, a plain `telar mcp` is the user's own. */
export const mcpServers: McpServer[] = [mcpServer, throughSh, throughCmd];
