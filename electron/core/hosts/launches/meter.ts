import type { Books } from '#core/kernel/dispatch/call.ts';
import { query } from '#db/query.ts';
import { limits } from '#shared/limits.ts';
import type { ReplyUsage } from '#shared/operations/hosts/usage.ts';
import { second } from '#shared/time.ts';
import type { AsAgent } from './as-agent.ts';
import { launchingOf, type LaunchRow } from './launches.ts';
import type { Progress, TurnRow } from './turns.ts';

const tokensIn = ({ input, cacheRead, cacheWrite, output }: Omit<ReplyUsage, 'id'>): number =>
  input + cacheRead + cacheWrite + output;

/** Records what a launch costs while it runs, so that a limit can be honoured in its middle. A reply counts once, whoever reports it. */
export class Meter {
  readonly #books: Books;
  readonly #asAgent: AsAgent;
  readonly #turn: TurnRow;
  readonly #reported = new Map<string, string>();
  #hasRecords = false;
  #dueAt = 0;

  constructor(books: Books, asAgent: AsAgent, turn: TurnRow) {
    this.#books = books;
    this.#asAgent = asAgent;
    this.#turn = turn;
  }

  async report(replies: ReplyUsage[]): Promise<void> {
    const news = replies.filter((reply) => this.#reported.get(reply.id) !== JSON.stringify(reply));
    for (let start = 0; start < news.length; start += limits.listEntries)
      await this.#asAgent('usage.record', { replies: news.slice(start, start + limits.listEntries) });
    for (const reply of news) this.#reported.set(reply.id, JSON.stringify(reply));
  }

  /** They are read whole each time, so the longer that takes, the less often. Returns whether they were. */
  async readRecords({ host, conversation }: LaunchRow, isLast = false): Promise<boolean> {
    const begun = performance.now();
    if (conversation === null || (begun < this.#dueAt && !isLast)) return false;
    // The records are the host's own, and may change their form.
    const replies =
      (await launchingOf(host)
        .usage?.(conversation, this.#since())
        .catch(() => undefined)) ?? [];
    this.#hasRecords ||= replies.length > 0;
    await this.report(replies);
    this.#dueAt = performance.now() + 20 * (performance.now() - begun);
    return true;
  }

  /** Where a host's records said nothing, its totals for the turn stand in for them. */
  async finish(launch: LaunchRow, { end }: Progress): Promise<void> {
    await this.readRecords(launch, true);
    if (this.#hasRecords || end?.totals === undefined) return;
    const { totals } = end;
    const ofTurn = query
      .selectFrom('model_replies')
      .selectAll()
      .where('session', '=', launch.id)
      .where('at', '>=', this.#turn.started_at);
    const replies = this.#books
      .read(({ db }) => db.all(ofTurn))
      .map(({ id, model, input, cache_read, cache_write, output }) => ({
        id,
        model: model ?? undefined,
        input,
        cacheRead: cache_read,
        cacheWrite: cache_write,
        output,
      }));
    const tokens = replies.reduce((sum, reply) => sum + tokensIn(reply), 0);
    if (tokens === 0)
      return this.report([{ ...totals, model: launch.model ?? undefined, id: this.#turn.mark }]);
    const { usd } = totals;
    if (usd !== undefined)
      await this.report(replies.map((reply) => ({ ...reply, usd: (usd * tokensIn(reply)) / tokens })));
  }

  #since(): number {
    return Math.min(this.#turn.started_at, Date.now()) - 2 * second;
  }
}
