import type { Outline } from '#core/oversight/approvals/outline.ts';
import { hour } from '#shared/time.ts';

const keptFor = hour;

/**
 * In `backup && telar run -- drop`, only the hook sees the whole. It spends the approval and leaves a pass for the run,
 * which sees only itself. A pass is not signed, so it is kept in memory, where no edit of a row can make one.
 */
export class RunPasses {
  #passes: { work: string; run: Outline; until: number }[] = [];

  leave(work: string, run: Outline, now: number): void {
    this.#passes = [...this.#passes.filter(({ until }) => until > now), { work, run, until: now + keptFor }];
  }

  of(work: string, now: number): Outline[] {
    return this.#passes.flatMap((pass) => (pass.work === work && pass.until > now ? [pass.run] : []));
  }

  /** `run` is one of those that `of` gave. */
  use(run: Outline): void {
    this.#passes = this.#passes.filter((pass) => pass.run !== run);
  }
}
