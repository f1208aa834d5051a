import type { z } from 'zod';

/**
 * - `stranger`: reached the port with no bearer.
 * - `local`: holds the key but names no session, or is the window before sign-in.
 */
export type CallerKind = 'stranger' | 'local' | 'agent' | 'owner';

export const callers = {
  everyone: ['stranger', 'local', 'agent', 'owner'],
  thisMachine: ['local', 'agent', 'owner'],
  agentsAndOwner: ['agent', 'owner'],
  agents: ['agent'],
  owner: ['owner'],
} as const satisfies Record<string, readonly CallerKind[]>;

export type Effect = 'read' | 'write';

export interface Contract<
  Input extends z.ZodObject = z.ZodObject,
  Output extends z.ZodObject = z.ZodObject,
  Does extends Effect = Effect,
> {
  summary: string;
  effect: Does;
  callers: readonly CallerKind[];
  input: Input;
  output: Output;
  example: z.input<Input>;
  /** The inputs that the command takes by position, in order. The rest are flags. */
  positional?: readonly (keyof z.input<Input> & string)[];
  /** Inputs that name a file or folder. The command resolves them against its own folder. */
  paths?: readonly (keyof z.input<Input> & string)[];
  /** Inputs that the command asks for at the terminal and never takes as arguments. */
  hidden?: readonly (keyof z.input<Input> & string)[];
  /** Its reply depends on files too, so the window does not trust a copy that it kept. */
  readsDisk?: true;
  /** The command signs in as the owner without being given `--owner`. */
  asksForPin?: true;
  /** Its input or reply holds a credential, so neither is hashed into the journal nor stored for a retry. */
  sensitive?: true;
  /** Whether it may be called at the remote address. Default: unless it is `sensitive`. */
  remote?: boolean;
  /** Its reply holds a secret of the vault, so a retry is judged afresh: the vault may have locked. */
  revealsSecret?: true;
  /** Its last step only reports, so it is answered even if the loom has no room to journal it. */
  despiteFullDisk?: true;
  /** It can be made later in an agent's name, so one that would loosen the agent's limits becomes a proposal. */
  proposable?: true;
}

export function contract<Input extends z.ZodObject, Output extends z.ZodObject, Does extends Effect>(
  definition: Contract<Input, Output, Does>,
): Contract<Input, Output, Does> {
  return definition;
}
