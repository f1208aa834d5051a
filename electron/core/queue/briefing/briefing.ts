import { estimateTokenCount } from 'tokenx';
import type { Call } from '#core/kernel/dispatch/call.ts';
import type { NodeRow } from '#core/loom/cards/rows.ts';
import { readCursor } from '#db/paging.ts';
import type { Briefing } from '#shared/operations/queue/briefing.ts';
import { applicableFor } from './applicable.ts';
import { ruleBlock } from './card-blocks.ts';
import type { CodePlaces } from './code-places.ts';
import { historyCommand } from './log-blocks.ts';
import { gatherMaterial, type Material } from './material.ts';
import { BriefingPage } from './page.ts';
import { leaveReceipt } from './receipts.ts';

export interface BriefingOptions {
  maxTokens: number;
  summary?: boolean;
  cursor?: string;
}

/** What a page is written from. `rules` are those that no earlier page delivered. */
interface Subject {
  call: Call;
  work: NodeRow;
  rules: NodeRow[];
}

interface Draft {
  briefing: Briefing;
  delivered: NodeRow[];
}

const summaryBriefTokens = 120;
/** Below this budget the reminder of how to close would crowd out the work itself. */
const roomForClosing = 500;

/** Writes the briefing for a work, and leaves the receipt of it. */
export function deliverBriefing(
  call: Call,
  work: NodeRow,
  options: BriefingOptions,
  places: CodePlaces,
): Briefing {
  const applicable = applicableFor(call, work);
  const [lastDelivered] = readCursor(options.cursor ?? '0', 1);
  const subject = { call, work, rules: applicable.rules.filter(({ key }) => key > lastDelivered) };
  const material = options.cursor === undefined ? gatherMaterial(call, work, applicable, places) : undefined;
  const { briefing, delivered } = withinBudget(options.maxTokens, (room) =>
    material ? firstPage(subject, material, room, options) : rulesPage(subject, room),
  );
  leaveReceipt(
    call,
    work.id,
    delivered,
    briefing.omitted.map(({ what }) => what),
  );
  return briefing;
}

/** The list of omissions takes room too, and its size is known only afterwards: so draft again with less. */
function withinBudget(budget: number, write: (room: number) => Draft): Draft {
  for (let room = budget, step = 8; ; step *= 2) {
    const draft = write(room);
    const excess = draft.briefing.tokens - budget;
    if (excess <= 0 || room <= 0) return draft;
    room -= Math.max(excess, step);
  }
}

function firstPage(subject: Subject, material: Material, room: number, options: BriefingOptions): Draft {
  const { call, work, rules } = subject;
  const closing = work.status === 'open' && options.maxTokens >= roomForClosing ? [material.closing] : [];
  const page = new BriefingPage(room - estimateTokenCount([material.heading, ...closing].join('\n\n')));
  const preferShort = options.summary;

  const half = page.room / 2;
  for (const criterion of material.criteria) page.offer(criterion, { reserve: half });
  // Rules take up to half before anything can crowd them out, and afterwards whatever is left.
  let placed = placeRules(call, page, rules, page.room / 2);
  const restTokens = material.rest.reduce((sum, { text }) => sum + text.length / 3, 0);
  const reserve = Math.min(restTokens, page.room / 2);
  const briefTokens = Math.floor(Math.max(page.room - reserve - 20, 1));
  const brief = material.brief(preferShort ? Math.min(briefTokens, summaryBriefTokens) : briefTokens);
  if (brief) page.offer(brief, { preferShort, reserve });
  for (const block of material.rest) page.offer(block, { preferShort });
  for (const [section, count] of material.olderLines) page.leaveOut(section, historyCommand(work.id), count);
  placed += placeRules(call, page, rules.slice(placed), 0);

  return {
    briefing: toBriefing(subject, material.heading, page, placed, closing),
    delivered: [work, ...page.delivered],
  };
}

function rulesPage(subject: Subject, room: number): Draft {
  const { call, work, rules } = subject;
  const heading = `# ${work.id}, continued`;
  let page = new BriefingPage(room - estimateTokenCount(heading));
  let placed = placeRules(call, page, rules, 0);
  if (placed === 0) {
    // A rule is never cut, so one that exceeds the budget gets a page to itself.
    page = new BriefingPage(Infinity);
    placed = placeRules(call, page, rules.slice(0, 1), 0);
  }
  return { briefing: toBriefing(subject, heading, page, placed, []), delivered: page.delivered };
}

/** Places rules in order until one does not fit, and returns how many did. */
function placeRules(call: Call, page: BriefingPage, rules: NodeRow[], reserve: number): number {
  const unplaced = rules.findIndex((rule) => !page.place(ruleBlock(call, rule), reserve));
  return unplaced === -1 ? rules.length : unplaced;
}

function toBriefing(
  { work, rules }: Subject,
  heading: string,
  page: BriefingPage,
  placed: number,
  closing: string[],
): Briefing {
  const next = placed < rules.length ? String(rules[placed - 1]?.key ?? 0) : undefined;
  const unread = {
    what: `Rules: ${rules.length - placed} more, to read before you write anything`,
    how: `telar context get ${work.id} --cursor ${next}`,
  };
  const omitted = [...(next === undefined ? [] : [unread]), ...page.omissions()];
  const list = omitted.map(({ what, how }) => `- ${what}. ${how}`).join('\n');
  const text = [heading, ...page.paragraphs(), ...(list ? ['## Left out', list] : []), ...closing].join(
    '\n\n',
  );
  return { text, tokens: estimateTokenCount(text), omitted, next };
}
