/** In the order of the wizard's steps. Merging comes first, because it settles findings of the other kinds. */
export const findingKinds = [
  'duplicate',
  'zombie',
  'incomplete',
  'broken_reference',
  'unverified_rule',
  'unlinked_rule',
  'stale_resource',
  'code',
  'proposal',
  'unreviewed',
] as const;
export type FindingKind = (typeof findingKinds)[number];

export const fixes = [
  'merge',
  'cancel',
  'close',
  'postpone',
  'retire',
  'fill',
  'repoint',
  'unlink',
  'always',
  'review',
  'delegate',
] as const;
export type Fix = (typeof fixes)[number];

/** `resolved`: another fix of the run left nothing to do. `skipped`: its fix was tried, and not applied. */
export const findingStates = ['open', 'applied', 'kept', 'skipped', 'resolved'] as const;
export type FindingState = (typeof findingStates)[number];

export const undecidedStates: readonly FindingState[] = ['open', 'skipped'];

export function isUndecided({ state }: { state: FindingState }): boolean {
  return undecidedStates.includes(state);
}

interface CauseTraits {
  kind: FindingKind;
  /** The first is the one proposed. */
  fixes: readonly [Fix, ...Fix[]];
  /** The field that `fill` writes. */
  fills?: 'body' | 'access' | 'verification' | 'role';
}

const traits = {
  alike: { kind: 'duplicate', fixes: ['merge'] },
  named: { kind: 'duplicate', fixes: ['merge'] },
  abandoned: { kind: 'zombie', fixes: ['delegate', 'cancel', 'postpone'] },
  idle: { kind: 'zombie', fixes: ['cancel', 'postpone'] },
  urgent: { kind: 'zombie', fixes: ['delegate', 'cancel', 'postpone'] },
  waiting: { kind: 'zombie', fixes: ['cancel'] },
  finished: { kind: 'zombie', fixes: ['close', 'cancel'] },
  no_brief: { kind: 'incomplete', fixes: ['delegate', 'fill', 'cancel'], fills: 'body' },
  no_access: { kind: 'incomplete', fixes: ['delegate', 'fill', 'retire'], fills: 'access' },
  no_steps: { kind: 'incomplete', fixes: ['delegate', 'fill', 'retire'], fills: 'body' },
  no_outcome: { kind: 'incomplete', fixes: ['delegate', 'fill'], fills: 'verification' },
  no_role: { kind: 'incomplete', fixes: ['delegate', 'fill', 'retire'], fills: 'role' },
  missing_node: { kind: 'broken_reference', fixes: ['delegate'] },
  missing_file: { kind: 'broken_reference', fixes: ['delegate'] },
  replaced_node: { kind: 'broken_reference', fixes: ['repoint'] },
  retired_link: { kind: 'broken_reference', fixes: ['unlink', 'delegate'] },
  no_verification: { kind: 'unverified_rule', fixes: ['delegate', 'fill', 'retire'], fills: 'verification' },
  no_links: { kind: 'unlinked_rule', fixes: ['delegate', 'always', 'retire'] },
  unused: { kind: 'stale_resource', fixes: ['delegate', 'retire'] },
  old_unread_code: { kind: 'code', fixes: ['delegate'] },
  dead_paths: { kind: 'code', fixes: ['delegate', 'retire'] },
  merge_proposed: { kind: 'proposal', fixes: ['merge'] },
  cancel_proposed: { kind: 'proposal', fixes: ['cancel'] },
  retire_proposed: { kind: 'proposal', fixes: ['retire'] },
  unread: { kind: 'unreviewed', fixes: ['review'] },
} as const satisfies Record<string, CauseTraits>;

export type Cause = keyof typeof traits;
export const causes: Record<Cause, CauseTraits> = traits;
export const causeNames = Object.keys(causes) as Cause[];
