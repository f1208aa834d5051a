import { setting } from '#db/settings.ts';
import type { Reader } from '#db/store.ts';
import type { Price, ReplyUsage } from '#shared/operations/hosts/usage.ts';

type Prices = Record<string, Price>;

const priced = (input: number, cacheRead: number, cacheWrite: number, output: number): Price => ({
  input,
  cacheRead,
  cacheWrite,
  output,
});

/** List prices in 2026, in dollars for a million tokens. */
const listPrices: Prices = {
  'claude-opus-5-5': priced(4, 0.2, 5, 20),
  'claude-opus-4-8': priced(5, 0.5, 6.25, 25),
  'claude-sonnet-4-6': priced(3, 0.3, 3.75, 15),
  'claude-haiku-4-5': priced(1, 0.1, 1.25, 5),
  'gpt-5.5': priced(5, 0.5, 5, 30),
  'gemini-2.5-pro': priced(1.25, 0.125, 1.25, 10),
};

export const ownersPrices = setting<Prices>('prices');

export function pricesIn(db: Reader): ReadonlyMap<string, Price> {
  return new Map(Object.entries({ ...listPrices, ...ownersPrices.read(db) }));
}

/** A model with no price has no estimate. One whose name ends in a date has the price of the name before it. */
export function estimate(prices: ReadonlyMap<string, Price>, reply: ReplyUsage): number | undefined {
  const { model = '' } = reply;
  const price = prices.get(model) ?? prices.get(model.replace(/-\d{4}-?\d\d-?\d\d$/, ''));
  if (price === undefined) return undefined;
  const kinds = ['input', 'cacheRead', 'cacheWrite', 'output'] as const;
  return kinds.reduce((sum, kind) => sum + reply[kind] * price[kind], 0) / 1e6;
}
