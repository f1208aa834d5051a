// Apart from the contracts, so that the window has these lists without loading zod.

/** How the rows of a report stand to one node, read as "row RELATED node". */
export const reportRelations = [
  'uses',
  'used_by',
  'follows',
  'followed_by',
  'contains',
  'part_of',
  'blocked_by',
  'blocks',
  'governed_by',
  'governs',
  'operates',
  'operated_by',
  'replaces',
  'replaced_by',
] as const;
export type ReportRelation = (typeof reportRelations)[number];

/** In the machine's own time zone. A week begins on Monday. */
export const periods = ['today', 'this_week', 'this_month', 'last_month', 'this_year'] as const;
export type Period = (typeof periods)[number];

/** The columns that are no field of a card. */
export const nodeColumns = [
  'id',
  'type',
  'status',
  'project',
  'externalId',
  'author',
  'createdAt',
  'updatedAt',
  'closedAt',
  'cancelled',
] as const;
