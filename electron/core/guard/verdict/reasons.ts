import { callHint, hint } from '#core/guard/hints.ts';
import { requireProject } from '#core/identity/projects/locate.ts';
import type { Call, ReadCall } from '#core/kernel/dispatch/call.ts';
import type { NodeRow } from '#core/loom/cards/rows.ts';
import { onlyShownTo } from '#core/loom/confidentiality/visibility.ts';
import { sourcesOf } from '#core/loom/links/graph.ts';
import type { Applicable } from '#core/queue/briefing/applicable.ts';
import { ruleBlock } from '#core/queue/briefing/card-blocks.ts';
import { leaveReceipt, unreadRules } from '#core/queue/briefing/receipts.ts';
import { generalProcedure } from '#core/queue/claims/default-links.ts';
import type { Reason } from '#shared/operations/guard/guard.ts';

const ruleCharacters = 8000;

export function projectResource({ db, place }: ReadCall): string | undefined {
  return place.project && requireProject(db, place.project).resource;
}

export function missingResource(
  call: ReadCall,
  work: string,
  { resources }: Applicable,
  production: string[],
  cwd: string,
): Reason | undefined {
  const missing = production.filter((id) => !resources.some((resource) => resource.id === id));
  if (missing.length === 0 && resources.length > 0) return undefined;
  const wanted = missing[0] ?? projectResource(call);
  return {
    code: 'no_resource',
    message:
      missing.length > 0
        ? `This is on production, and ${work} does not use ${missing.join(', ')}.`
        : `${work} uses no resource.`,
    hint: wanted === undefined ? hint('project.add', cwd) : hint('link.add', work, 'uses', wanted),
  };
}

export function missingProcedure(
  call: ReadCall,
  work: string,
  { procedures, resources }: Applicable,
  [production]: string[],
): Reason | undefined {
  const general = generalProcedure.read(call.db);
  if (procedures.some(({ id }) => production === undefined || id !== general)) return undefined;
  const resource = production ?? resources[0]?.id;
  const fitting =
    resource === undefined
      ? undefined
      : call.db.get(
          sourcesOf(resource, 'uses')
            .where('nodes.type', '=', 'procedure')
            .where('nodes.status', '=', 'active'),
        );
  const existing = fitting?.id ?? (production === undefined ? general : undefined);
  const lack =
    production === undefined
      ? `${work} follows no procedure.`
      : `This is on production, and ${work} follows no procedure beyond the general one.`;
  if (existing !== undefined)
    return { code: 'no_procedure', message: lack, hint: hint('link.add', work, 'follows', existing) };
  return {
    code: 'no_procedure',
    message: `${lack} Write one, with the steps that you will take, and link it.`,
    hint: callHint('node.create', {
      type: 'procedure',
      title: `Working on ${resource ?? work}`,
      steps: ['Look at its state first', 'Make the change', 'Verify it'],
      links: resource === undefined ? [] : [{ relation: 'uses', to: resource }],
    }),
  };
}

/** The refusal is itself a delivery: the rules that fit in it count as read. */
export function deliverUnreadRules(
  call: Call,
  work: string,
  { rules }: Applicable,
  isShown: boolean,
): Reason | undefined {
  const unread =
    rules.length === 0 ? [] : unreadRules(call.db, call.actor.name, onlyShownTo(call.actor, rules));
  if (unread.length === 0) return undefined;
  const delivered = new Map<NodeRow, string>();
  let room = ruleCharacters;
  for (const rule of unread) {
    const { text } = ruleBlock(call, rule);
    if (text.length + 2 > room) continue;
    room -= text.length + 2;
    delivered.set(rule, text);
  }
  const remaining = unread.filter((rule) => !delivered.has(rule)).map(({ id }) => id);
  if (isShown) leaveReceipt(call, work, [...delivered.keys()], remaining);
  const next =
    remaining.length === 0
      ? 'None remain: follow them, and try again.'
      : `${remaining.length} more remain, in the briefing.`;
  return {
    code: 'rules_unread',
    message: [`Rules that you have not read apply to ${work}.`, ...delivered.values(), next].join('\n\n'),
    hint: hint('context.get', work),
  };
}
