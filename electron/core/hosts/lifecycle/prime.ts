import { sliceByTokens } from 'tokenx';
import { actingProfile } from '#core/identity/sessions/sessions.ts';
import type { ReadCall } from '#core/kernel/dispatch/call.ts';
import { requireNode, type NodeRow } from '#core/loom/cards/rows.ts';
import { leaseOfSession } from '#core/queue/claims/leases.ts';
import { readyWork } from '#core/queue/work/ready-work.ts';

// With the three titles that can follow, this stays under 500 tokens.
const howToWork = `Telar keeps this project's work, rules and memory. You may read freely; any other action needs claimed work.
- Begin: telar work start "TITLE" for what you were asked, or telar work claim for the next in the queue. Either gives you the brief and the rules.
- Record: telar work log ID "TEXT", with --kind decision --why "REASON" for a choice.
- End: telar work close ID "RESULT" "HOW TO VERIFY IT", then commit. If unfinished: telar work release ID --reason "WHAT REMAINS".
- Look things up: telar node search WORDS.
- Other work that you find: telar node create work "TITLE" --origin ID.
- Production and destructive commands need the owner's approval.
- A refusal names the command that mends it. Run that; never work around the guard.
The MCP tools work_start, work_claim, work_log and work_close do the same.`;

const titleTokens = 20;

export function primeText(call: ReadCall): string {
  return `${howToWork}\n\n${situation(call)}`;
}

function situation(call: ReadCall): string {
  const { db, actor, place } = call;
  const lease = leaseOfSession(db, actor.name);
  if (lease !== undefined) {
    const held = label(requireNode(db, lease.work));
    return `You hold ${held}\nRead its briefing before you go on: telar context get ${lease.work}`;
  }
  const ready = readyWork(call, {
    project: place.project,
    profile: actingProfile(call, undefined),
    limit: 3,
  });
  if (ready.length === 0) return 'You hold no work, and none is ready.';
  return ['You hold no work. Ready now:', ...ready.map((work) => `- ${label(work)}`)].join('\n');
}

function label({ id, title }: NodeRow): string {
  const start = sliceByTokens(title.slice(0, 80), 0, titleTokens);
  return `${id}: ${start}${start === title ? '' : '…'}`;
}
