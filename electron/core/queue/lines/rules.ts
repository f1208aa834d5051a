import type { ProjectFile } from '#core/code/lines/project-file.ts';
import { lineageOf } from '#core/identity/projects/nesting.ts';
import type { ReadCall } from '#core/kernel/dispatch/call.ts';
import { onlyShownTo } from '#core/loom/confidentiality/visibility.ts';
import { pathRulesOf } from '#core/queue/briefing/path-rules.ts';

export function rulesCovering(
  { db, actor }: ReadCall,
  { project, path }: ProjectFile,
): { id: string; title: string }[] {
  const rules = new Set(pathRulesOf(db, lineageOf(db, project)).covering(path));
  return onlyShownTo(actor, [...rules]).map(({ id, title }) => ({ id, title }));
}
