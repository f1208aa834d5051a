export const shareNames = ['human', 'aiReviewed', 'aiUnreviewed', 'imported'] as const;
export type Share = (typeof shareNames)[number];

/** Counts of characters. */
export type Shares = Record<Share, number>;

export function totalOf(shares: Shares): number {
  return writtenHere(shares) + shares.imported;
}

export type KnownShares = Omit<Shares, 'imported'>;

/** What was imported, or is of unknown authors, is left out: much of it would hide a monologue. */
export function writtenHere({ human, aiReviewed, aiUnreviewed }: KnownShares): number {
  return human + aiReviewed + aiUnreviewed;
}

export function unreviewedPart(shares: KnownShares): number {
  return shares.aiUnreviewed / (writtenHere(shares) || 1);
}

export const lineShareNames = ['human', 'aiReviewed', 'aiUnreviewed', 'unknown'] as const;
export type LineShare = (typeof lineShareNames)[number];

/** Counts of lines of code. */
export type LineShares = Record<LineShare, number>;

export function sumOfLines(all: LineShares[]): LineShares {
  const sum = { human: 0, aiReviewed: 0, aiUnreviewed: 0, unknown: 0 };
  for (const shares of all) for (const name of lineShareNames) sum[name] += shares[name];
  return sum;
}
