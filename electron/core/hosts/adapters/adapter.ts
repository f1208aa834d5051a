import type { AgentHost, Printed } from '#shared/hosts.ts';
import type { ReplyUsage } from '#shared/operations/hosts/usage.ts';
import type { Input } from '#shared/operations/index.ts';
import type { Message } from '#shared/wording.ts';
import type { FileEdit } from '../setup/edits.ts';
import type { Launching } from './launching.ts';

export type CheckInput = Input<'guard.check'>;

export type Ended = Omit<Input<'guard.done'>, 'callId'>;

/** An event, or a tool's input, as its host sent it. */
export type Fields = Record<string, unknown>;

export type Happening =
  | { kind: 'start'; compacted: boolean }
  | { kind: 'request'; text: string }
  /** With no question, the tool touches nothing. */
  | { kind: 'before tool'; question: CheckInput | undefined }
  | { kind: 'stop'; message: string | undefined; isWaiting: boolean }
  | { kind: 'after tool'; ended: Ended }
  | { kind: 'compaction' | 'subagent stop' | 'end' | 'ignored' };

/** An event in Telar's own terms. */
export type HookEvent = Happening & {
  session: string | undefined;
  subagent?: string;
  callId?: string;
};

/** What Telar has to say to an event. Each is text for the model. */
export interface Answer {
  refusal?: string;
  context?: string;
  /** Why the agent should go on instead of stopping. */
  sendBack?: string;
  /** Another of Telar's hooks has given the host this same answer. */
  isEcho?: boolean;
}

/** Why a host would skip a hook that is in its place. The message's advice is the step that mends it. */
export interface Obstacle {
  state: 'needs_trust' | 'unguarded';
  message: Message;
}

/** A session, as the host's own records have it. */
export interface Conversation {
  session: string;
  folder: string;
  request?: string;
  activeAt: number;
}

/** All that Telar knows of one host. */
export interface Adapter {
  host: AgentHost;
  programs: string[];

  /** For a host that also runs another's hook files: whether it sent this event. */
  sent?(event: Fields): boolean;
  /** Throws for an event that it cannot make out. */
  read(event: Fields): HookEvent;
  print(answer: Answer, kind: HookEvent['kind'], event: Fields): Printed;
  /** The events at which the model is shown what the hook adds. */
  hears: HookEvent['kind'][];
  /** The variable that names the file from which its shells take their environment. */
  shellSetupVariable?: string;
  /** What each reply of the model has cost, from the host's own records. */
  usage?(event: Fields): Promise<ReplyUsage[]>;
  /** The sessions that were active after a moment. */
  conversations?(since: number): Promise<Conversation[]>;

  /** Absent for a host that Telar cannot start. */
  launching?: Launching;

  /** Project-relative. The first holds the hook. */
  files: [FileEdit, ...FileEdit[]];
  /** The hook in the user's own settings. */
  userFile(): FileEdit;
  /** Where it reads agent files and skills. */
  profiles?: ProfileLayout;
  /** What the user must still do in the host. */
  next: Message;
  /** The project's hook files that it would read, were it started in a folder. */
  reads(folder: string): string[];
  /** The command that the text of a hook file runs before a tool, if that is Telar's. */
  hookIn(text: string): string | undefined;
  obstacle?(folder: string, hookFile: string): Obstacle | undefined;
  /** The event that it would send before it runs a command. */
  probe(session: string, cwd: string, command: string): Fields;
}

export interface ProfileLayout {
  agents: string;
  format: 'md' | 'toml';
  skills: string;
}
