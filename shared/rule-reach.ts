import type { ProposedRule } from './operations/upkeep/harvest.ts';

/** Whom a rule reaches once it is accepted. One that would reach nobody applies to all work. */
export function reachOf({
  always,
  paths = [],
  governs = [],
}: Pick<ProposedRule, 'always' | 'paths' | 'governs'>): 'all' | 'paths' | 'linked' {
  if (always) return 'all';
  if (paths.length > 0) return 'paths';
  return governs.length > 0 ? 'linked' : 'all';
}
