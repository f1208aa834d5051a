import type { Clock } from '#core/kernel/dispatch/clock.ts';
import { minute } from '#shared/time.ts';

export interface Origin {
  session: string;
  subagent?: string;
  /** Given for a tool call, whose server may sit in another worktree than the agent. */
  cwd?: string;
}

interface Announcement extends Origin {
  signature: string;
  at: number;
  /** The caller that answered to it, which keeps it for its retries and further calls. */
  takenBy?: string;
}

/** The host may ask its user for permission between the hook and the call. */
const keptFor = 15 * minute;
const promptly = minute / 2;
const mostKept = 500;

const verbOf = (signature: string): string => signature.split(' ', 2).join(' ');

/**
 * Only the hook always knows a host's session id: an MCP server keeps the one that it was started with, and a
 * subagent's shell has one of its own. So the hook announces each Telar call that it passes, and the call joins it.
 */
export class Announcements {
  readonly #clock: Clock;
  #recent: Announcement[] = [];

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  announce(signature: string, origin: Origin): void {
    this.#recent = [...this.#current().slice(-mostKept), { ...origin, signature, at: this.#clock.now() }];
  }

  /** `call` is the Telar-Call header: a word that is unique to the caller, a space, and the signature. */
  originOf(call: string, presented: string): Origin | undefined {
    const signature = call.slice(call.indexOf(' ') + 1);
    const current = this.#current();
    const free = current.filter(({ takenBy }) => takenBy === undefined);
    const same = free.filter((announcement) => announcement.signature === signature);
    // Parallel subagents make their calls in the order of their hooks. An old announcement may never be answered.
    const since = this.#clock.now() - promptly;
    const isOwnAndRecent = ({ session, at }: Announcement): boolean => session === presented && at > since;
    const found =
      current.find(({ takenBy }) => takenBy === call) ??
      same.find(isOwnAndRecent) ??
      same.findLast(({ session }) => session === presented) ??
      same.at(-1) ??
      // The hook cannot know what a variable or a substitution will be.
      free.findLast((each) => isOwnAndRecent(each) && verbOf(each.signature) === verbOf(signature));
    if (found !== undefined) found.takenBy = call;
    return found;
  }

  #current(): Announcement[] {
    const since = this.#clock.now() - keptFor;
    return this.#recent.filter(({ at }) => at > since);
  }
}
