import type { Call, Reaction } from './call.ts';

/**
 * How a room tells those above it, which it may not import, that something is happening. Their reactions run at once,
 * in the same transaction, and one that throws refuses the call.
 */
export class Occasion<Detail = void> {
  raise(call: Call, detail: Detail): void {
    for (const reaction of call.reactions)
      if (reaction.occasion === this) reaction.react(call, detail as never);
  }

  /** It takes effect once the server has listed it. */
  on(react: (call: Call, detail: Detail) => void): Reaction {
    return { occasion: this, react };
  }
}
