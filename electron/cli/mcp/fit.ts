import { estimateTokenCount } from 'tokenx';

/**
 * Hosts drop a result over 25,000 tokens. A result carries its reply twice, once structured and once as escaped
 * text, and the count is an estimate.
 */
const mostTokens = 10_000;
const mostCharacters = 32_000;

/** Leaves room for the rest of a claim's reply. */
export const largestBriefing = 6000;

export function fits(reply: object): boolean {
  const json = JSON.stringify(reply);
  return json.length <= mostCharacters && estimateTokenCount(json) <= mostTokens;
}

/** Shortens the longest texts and lists of a reply until it fits. The briefing is the last to give way, and notices come only once. */
export function shorten(reply: object, advice: (kept: number) => string): object {
  if (fits(reply)) return reply;
  for (const spared of [new Set(['context', 'text', 'notices']), new Set(['notices'])]) {
    for (let kept = 24_000; kept >= 100; kept = Math.floor(kept * 0.7)) {
      const entries = Object.entries(reply).map(([name, value]) => [
        name,
        spared.has(name) ? value : clip(value, kept),
      ]);
      const shortened = { ...(Object.fromEntries(entries) as object), cut: advice(kept) };
      if (fits(shortened)) return shortened;
    }
  }
  return { cut: advice(0) };
}

function clip(value: unknown, kept: number): unknown {
  if (typeof value === 'string') return value.length > kept ? `${value.slice(0, kept)}…` : value;
  if (Array.isArray(value)) return value.slice(0, Math.ceil(kept / 50)).map((entry) => clip(entry, kept));
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([name, each]) => [name, clip(each, kept)]));
}
