import type { Reader, Synchronous, Writer } from '#db/store.ts';
import type { Link } from '#shared/cards.ts';
import type { Refusal } from '#shared/errors.ts';
import type { LoomEvent, Notice } from '#shared/events.ts';
import type { AgentHost } from '#shared/hosts.ts';
import type { OperationName, Operations, Output, ValidInput } from '#shared/operations/index.ts';

/** What a caller presented. It alone decides who the actor is. */
export interface Credential {
  /** `remote` is the port behind the owner's remote address. No header can claim it, or deny it. */
  via: 'http' | 'window' | 'remote';
  /** What a browser at that address calls itself. */
  device?: string;
  bearer?: string;
  session?: string;
  /** The host's id of the subagent that is calling, which only the hook knows. */
  subagent?: string;
  host?: string;
  /** A host's hook is calling, and not the agent's own hand. */
  byHook?: boolean;
  /** Says which call this is, so that it can join the session whose hook passed it. */
  call?: string;
  /** From a caller that does not know its session: the host's id of the tool call, or `unknown`. */
  callId?: string;
}

/** `public` is shown no confidential node. `cleared` may read them, and `tainted` has. */
export type Sight = 'public' | 'cleared' | 'tainted';

export interface Actor {
  /** `telar` is the core itself, as when it expires a lease. */
  kind: 'owner' | 'agent' | 'local' | 'stranger' | 'telar';
  /** For an agent, the name of its session. */
  name: string;
  /** The person who is responsible for it. */
  person?: string;
  host?: AgentHost;
  subagent?: string;
  byHook?: boolean;
  /** Known once an agent's call has arrived, and only while some node is confidential. */
  sight?: Sight;
}

/** Where the caller is. Everything is absent for a caller that named no folder. */
export interface Place {
  /** With symbolic links resolved. */
  cwd?: string;
  project?: string;
  /** The project's folder in the caller's own worktree; outside a project, the top of the checkout. */
  tree?: string;
}

export interface ReadCall {
  db: Reader;
  now: number;
  actor: Actor;
  place: Place;
}

/** Is told of each change to the loom, whichever operation makes it. */
export interface Witness {
  created(id: string): void;
  /** Its card, status or confidentiality is about to change. */
  changing(id: string): void;
  linked(link: Link): void;
  unlinked(link: Link): void;
}

/** What a room does on an `Occasion` of a room below it. */
export interface Reaction {
  occasion: object;
  react(call: Call, detail: never): void;
}

export interface Call extends ReadCall {
  db: Writer;
  /** Names what changed, for the journal and the change event. */
  changed(...ids: string[]): void;
  /** Sent once the call has committed. */
  emit(event: LoomEvent): void;
  /** Rides on the reply. */
  notify(notice: Notice): void;
  /** Journals a call as a refusal although it answers normally, as the guard does. */
  refused(refusal: Refusal): void;
  reactions: readonly Reaction[];
  witness?: Witness;
}

/** What a staged handler has while it is outside any transaction. */
export interface Stage {
  actor: Actor;
  place: Place;
  credential: Credential;
  /** Aborted when the caller leaves or the core stops. */
  signal: AbortSignal;
  read<Result>(step: (call: ReadCall) => Synchronous<Result>): Result;
  /** Commits a part of a long write. It is journalled if it names what changed. */
  write<Result>(step: (call: Call) => Synchronous<Result>): Promise<Result>;
  /** Resolves when `id` changes, `timeout` milliseconds pass, or the signal aborts. */
  untilChanged(id: string, timeout: number): Promise<void>;
  progress(done: number, total: number): void;
  /** `swap` puts another loom in place. Every other call under way is then cut off, and its client tries again. */
  replaceLoom<Result>(swap: () => Result): Result;
}

/** The database, for slow work that is outside any transaction: a staged handler or a background job. */
export type Books = Pick<Stage, 'read' | 'write'>;

type CallOf<Name extends OperationName> = Operations[Name]['effect'] extends 'write' ? Call : ReadCall;

/**
 * Most handlers are one synchronous step. One that must wait (for a key derivation, the disk, git or the
 * owner) does so in `prepare`, and returns the step that finishes it.
 */
export type Handler<Name extends OperationName> =
  | ((call: CallOf<Name>, input: ValidInput<Name>) => Output<Name>)
  | { prepare(stage: Stage, input: ValidInput<Name>): Promise<(call: CallOf<Name>) => Output<Name>> };

/** A handler of whichever operation, for code that stands around many. */
export type AnyHandler =
  | ((call: Call, input: object) => object)
  | { prepare(stage: Stage, input: object): Promise<(call: Call) => object> };

export type Handlers<Group = Operations> = { [Name in keyof Group & OperationName]: Handler<Name> };
