/** The lines that format 1 stored in fixed words, by their kind, with the wording that now goes with each. */
const fixed: [kind: string, text: string, wording: object][] = [
  ['started', 'Started.', { key: 'log.bareStart' }],
  ['released', 'Released.', { key: 'log.released' }],
  ['released', 'Taken back by the owner.', { key: 'log.takenBack' }],
  ['released', 'The job failed.', { key: 'runs.releasedOnFailure' }],
  ['released', 'It became confidential, and its holder has no clearance.', { key: 'log.becameConfidential' }],
  ['released', 'The lease ended, because the work is now blocked.', { key: 'log.earlierBlocked' }],
  ['regained', 'Came back and regained the lease.', { key: 'log.earlierRegained' }],
  ['resumed', 'The hold is lifted.', { key: 'log.holdLifted' }],
  ['hold', 'Decide whether it still makes sense, then resume it or cancel it.', { key: 'log.decideAgain' }],
  ['hold', 'Find out why its holders go silent, then resume it.', { key: 'log.askWhySilent' }],
  ['hold', 'This job failed. Mend it, then close this.', { key: 'log.earlierJobFailed' }],
];

/** Those with one value, between fixed words. */
const framed: [
  kind: string,
  column: 'text' | 'why',
  before: string,
  after: string,
  key: string,
  name: string,
][] = [
  ['started', 'text', 'Started on ', '.', 'log.earlierStarted', 'place'],
  ['unblocked', 'text', 'Its last blocker, ', ', closed.', 'log.unblocked', 'id'],
  [
    'expired',
    'text',
    'Its holder, ',
    ', went silent, and the lease expired.',
    'log.earlierExpired',
    'session',
  ],
  ['released', 'text', 'The session ', ' ended.', 'log.sessionEnded', 'name'],
  ['reopened', 'text', 'Reopened with ', '.', 'log.reopenedWith', 'work'],
  ['cancelled', 'text', 'Cancelled with ', '.', 'log.cancelledWith', 'id'],
  ['cancelled', 'text', 'Replaced by ', '.', 'log.replaced', 'successor'],
  ['hold', 'why', 'It waited for ', ', which was cancelled.', 'log.blockerCancelled', 'blocker'],
];

// A line that counts no characters is in Telar's words.
export const wordings = [
  `alter table log add column wording text;
alter table log add column why_wording text;
alter table findings add column skipped_wording text;`,
  ...fixed.map(
    ([kind, text, wording]) =>
      `update log set wording = '${JSON.stringify(wording)}' where characters = 0 and kind = '${kind}' and text = '${text}';`,
  ),
  ...framed.map(
    ([kind, column, before, after, key, name]) => `
update log set ${column === 'why' ? 'why_wording' : 'wording'} = json_object('key', '${key}', 'values',
  json_object('${name}', substr(${column}, ${before.length + 1}, length(${column}) - ${before.length + after.length})))
where characters = 0 and kind = '${kind}' and ${column} glob '${before}*${after}';`,
  ),
].join('\n');
