export const shareNames = ['human', 'aiReviewed', 'aiUnreviewed', 'imported'] as const;
export type Share = (typeof shareNames)[number];

/** Counts of characters. */
export type Shares = Record<Share, number>;

export function totalOf(shares: Shares): number {
  return writtenHere(shares) + shares.imported;
}

/** Imported text is left out: a large import would hide a monologue. */
export function writtenHere({ human, aiReviewed, aiUnreviewed }: Shares): number {
  return human + aiReviewed + aiUnreviewed;
}

export function unreviewedPart(shares: Shares): number {
  return shares.aiUnreviewed / (writtenHere(shares) || 1);
}
