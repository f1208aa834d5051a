import type { Clock } from '#core/kernel/dispatch/clock.ts';
import { TelarError } from '#shared/errors.ts';
import { say } from '#shared/messages/say.ts';
import { minute } from '#shared/time.ts';
import { unknownCall } from '#shared/tools.ts';

export interface Origin {
  session: string;
  subagent?: string;
  host?: string;
  /** The host's id of the tool call. */
  callId?: string;
  /** Given for a tool call, whose server may sit in another worktree than the agent. */
  cwd?: string;
}

/** What a call says of itself. Only one with a `callId` is unsure of its session. */
type Arriving = Pick<Origin, 'session' | 'host' | 'callId'>;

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
  originOf(call: string, arriving: Arriving): Origin | undefined {
    const signature = call.slice(call.indexOf(' ') + 1);
    const current = this.#current();
    const free = current.filter(({ takenBy }) => takenBy === undefined);
    const same = free.filter((announcement) => announcement.signature === signature);
    const isOwn = ({ session, subagent }: Announcement): boolean =>
      arriving.session === session || arriving.session === subagent;
    // Parallel subagents make their calls in the order of their hooks. An old announcement may never be answered.
    const since = this.#clock.now() - promptly;
    const isOwnAndRecent = (each: Announcement): boolean => isOwn(each) && each.at > since;
    const found =
      current.find(({ takenBy }) => takenBy === call) ??
      same.find(({ callId }) => callId !== undefined && callId === arriving.callId) ??
      same.find(({ subagent }) => subagent === arriving.session) ??
      same.find(isOwnAndRecent) ??
      same.findLast(isOwn) ??
      (arriving.callId === unknownCall ? this.#onlyOne(same, arriving.host) : undefined) ??
      // The hook cannot know what a variable or a substitution will be.
      free.findLast((each) => isOwnAndRecent(each) && verbOf(each.signature) === verbOf(signature));
    if (found !== undefined) found.takenBy = call;
    return found;
  }

  /** When two sessions have announced the very same call, nothing says whose this one is, and it is not guessed. */
  #onlyOne(same: Announcement[], host: string | undefined): Announcement | undefined {
    const possible = same.filter((each) => host === undefined || each.host === host);
    if (new Set(possible.map(({ session }) => session)).size <= 1) return possible.at(-1);
    const lapsingSoon = this.#clock.now() - keptFor + promptly;
    for (const each of possible) each.at = Math.min(each.at, lapsingSoon);
    throw new TelarError('conflict', say('hosts.sameCallTwice'));
  }

  #current(): Announcement[] {
    const since = this.#clock.now() - keptFor;
    return this.#recent.filter(({ at }) => at > since);
  }
}
