import type { NodeRow } from '#core/loom/cards/rows.ts';

/** The sections of a briefing, in the order in which they are read. */
export const sections = [
  'Brief',
  'Criteria',
  'Your profile',
  'Handoffs and reviews',
  'Comments on its code',
  'Its code so far',
  'Part of',
  'From the owner',
  'Notes',
  'Decisions',
  'Elsewhere in its plan',
  'Last actions',
  'Results of its blockers',
  'Results of its parts',
  'Resources',
  'Procedures',
  'Learned by earlier work',
  'Related earlier work',
  'Rules',
] as const;
export type Section = (typeof sections)[number];

/** A piece of a briefing, which is delivered whole, in short, or not at all. */
export interface Block {
  section: Section;
  text: string;
  /** What stands for it in summary mode, or when the whole does not fit. */
  short?: string;
  /** The card that it delivers. */
  node?: NodeRow;
  /** The id of the log line that it delivers. */
  line?: number;
  /** Its place in its section; by default, the order in which blocks were offered. */
  order?: number;
  /** The command that gives the whole of it. */
  how: string;
}
