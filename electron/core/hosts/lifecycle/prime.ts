import { sliceByTokens } from 'tokenx';
import { liveLaunch } from '#core/hosts/launches/launches.ts';
import { policyOf } from '#core/identity/policy/policy.ts';
import { actingProfile } from '#core/identity/sessions/sessions.ts';
import type { ReadCall } from '#core/kernel/dispatch/call.ts';
import { requireNode, type NodeRow } from '#core/loom/cards/rows.ts';
import { standingRules } from '#core/queue/briefing/applicable.ts';
import { ruleBlock } from '#core/queue/briefing/card-blocks.ts';
import { leaseOfSession } from '#core/queue/claims/leases.ts';
import { inbox } from '#core/queue/inbox/messages.ts';
import { readyWork } from '#core/queue/work/ready-work.ts';

// With the three titles that can follow, this stays under 500 tokens.
const howToWork = `Telar keeps this project's work, rules and memory. You may read freely; any other action needs claimed work.
- Begin: telar work start "TITLE" for what you were asked, or telar work claim for the next in the queue. Either gives you the brief and the rules.
- Record: telar work log ID "TEXT", with --kind decision --why "REASON" for a choice.
- End: telar work close ID "RESULT" "HOW TO VERIFY IT", then commit. If unfinished: telar work release ID --reason "WHAT REMAINS".
- Look things up: telar node search WORDS. Before you remove a line that you do not understand: telar why FILE:LINE.
- Other work that you find: telar node create work "TITLE" --origin ID.
- Production and destructive commands need the owner's approval.
- A refusal names the command that mends it. Run that; never work around the guard.
The MCP tools work_start, work_claim, work_log and work_close do the same.`;

const howToBeAssisted = `Telar keeps this project's work, rules and memory. Just do what you are asked: your first change opens work for it, and that closes when you stop, with your last message as its result. So end by saying what you did and how you checked it.
- To take the next in the queue instead: telar work claim, and end with telar work close ID "RESULT" "HOW TO VERIFY IT".
- Record a choice: telar work log ID "TEXT" --kind decision --why "REASON".
- Look things up: telar node search WORDS. Before you remove a line that you do not understand: telar why FILE:LINE.
- Production and destructive commands need the owner's approval.
- A refusal names the command that mends it. Run that; never work around the guard.
The MCP tools work_claim, work_log, work_close and node_search do the same.`;

const titleTokens = 20;
/** Hosts cut what a hook prints at 10,000 characters, and notices may take half. Rules that do not fit come later. */
const ruleCharacters = { alone: 7500, besideNotices: 2500 };

/** What an agent is told at its start, and the rules that are in it. */
export function prime(call: ReadCall): { text: string; rules: NodeRow[] } {
  if (liveLaunch(call.db, call.actor.name)) return { text: afterLaunch(call), rules: [] };
  if (policyOf(call, call.place.project).guard !== 'assist')
    return { text: `${howToWork}\n\n${situation(call)}`, rules: [] };
  let room = ruleCharacters[inbox.holdsAny(call.db, call.actor) ? 'besideNotices' : 'alone'];
  const fitting = standingRules(call).flatMap((rule) => {
    const { text } = ruleBlock(call, rule);
    if (text.length + 2 > room) return [];
    room -= text.length + 2;
    return { rule, text };
  });
  const rules = fitting.length === 0 ? [] : ['Follow these rules.', ...fitting.map(({ text }) => text)];
  return {
    text: [howToBeAssisted, situation(call), ...rules].join('\n\n'),
    rules: fitting.map(({ rule }) => rule),
  };
}

/** Its prompt has said all. After a compaction, this is the way back to it. */
function afterLaunch({ db, actor }: ReadCall): string {
  const work = liveLaunch(db, actor.name)?.work;
  return `Telar launched you for ${work}. Its tool context_get gives you the briefing again.`;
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
