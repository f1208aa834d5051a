import type { Input, OperationName } from '#shared/operations/index.ts';
import { shellWord } from '#shared/shell-words.ts';
import { toolName, toolOperations } from '#shared/tools.ts';

// The tool is named in a shell comment, so that a hint can be run whole.
const withTool = (command: string, operation: OperationName): string =>
  toolOperations.includes(operation) ? `${command} # MCP tool: ${toolName(operation)}` : command;

export function hint(operation: OperationName, ...words: string[]): string {
  return withTool(['telar', ...operation.split('.'), ...words.map(shellWord)].join(' '), operation);
}

/** For an input that is too deep for flags. */
export function callHint<Name extends OperationName>(operation: Name, input: Input<Name>): string {
  return withTool(`telar call ${operation} ${shellWord(JSON.stringify(input))}`, operation);
}
