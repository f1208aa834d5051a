import type { AgentHost } from '#shared/hosts.ts';
import type { ReplyUsage } from '#shared/operations/hosts/usage.ts';
import { shellWord } from '#shared/shell-words.ts';

type Fields = Record<string, unknown>;

/** One start of a host's process. Its prompt comes on standard input, so no text is ever an argument. */
export interface Start {
  /** The path of a `telar` command that runs this very Telar. */
  telar: string;
  /** What that command needs in its environment. */
  variables: Record<string, string>;
  /** Where it starts. */
  folder: string;
  /** For the files that the host is given. */
  scratch: string;
  model?: string;
  /** The host's id of the conversation to go on with. */
  conversation?: string;
  mayEdit: boolean;
}

export interface HostCommand {
  args: string[];
  env?: Record<string, string>;
  /** By path. */
  files?: Record<string, string>;
  /** Files of the worktree, which git does not see changed and which are put back afterwards. */
  overlay?: Record<string, string>;
}

export interface Replacement {
  path: string;
  before: string;
  after: string;
}

/** What a line of a host's stream says. */
export type Heard =
  | { kind: 'conversation'; id: string }
  /** With `continues`, it is the next piece of the message before it. */
  | { kind: 'message'; text: string; continues?: boolean }
  /** `acts` when it runs a command or writes a file, which the hook must have been asked about. */
  | { kind: 'tool'; call: string; name: string; text: string; acts: boolean; edits?: Replacement[] }
  | { kind: 'result'; call: string; text: string; failed: boolean }
  | { kind: 'usage'; reply: ReplyUsage }
  | { kind: 'trouble'; text: string; resetsAt?: number }
  /** The turn is over. `totals` are what it cost by the host's own count. */
  | { kind: 'end'; failed: boolean; totals?: Omit<ReplyUsage, 'id'> };

/** How a host is started with no terminal, and how what it prints is read. */
export interface Launching {
  command(start: Start): HostCommand;
  /** It keeps nothing from one line to the next, since another core may read on. */
  read(line: Fields): Heard[];
  /** For a host whose stream leaves out a call that the hook refused: finds such a refusal in its log. */
  refusalInLog?: RegExp;
  /** What the replies of a conversation have cost so far, from records that were written after `since`. */
  usage?(conversation: string, since: number): Promise<ReplyUsage[]>;
  /** The arguments that go on with a conversation at a terminal. */
  takeOver(conversation: string): string[];
  /** What it sets for its own children. A core that one of those started must not pass them on. */
  variables: RegExp;
}

/** Unlike a project's hook, it has no excuse for a launcher that is missing. */
export function launchHook({ telar }: Start, host: AgentHost, guards: boolean): string {
  return `${shellWord(telar)} hook ${host} --launch || exit ${guards ? 2 : 1}`;
}

export const launchServer = ({
  telar,
  variables,
}: Start): { command: string; args: string[]; env: Record<string, string> } => ({
  command: telar,
  args: ['mcp'],
  env: variables,
});
