import { isDeepStrictEqual } from 'node:util';
import { foldersUpFrom } from '#core/kernel/disk/checkout.ts';
import { defaultLevel } from '#core/oversight/agents/autonomy.ts';
import { say } from '#shared/messages/say.ts';
import type { Policy } from '#shared/operations/identity/policy.ts';
import { measures } from '#shared/vocabulary.ts';
import type { Message } from '#shared/wording.ts';
import type { Limits, ProductionLimit, RuleLimit } from './in-force.ts';

/** One way in which the limits are looser than they were. */
export interface Slack {
  kind: 'rule ended' | 'rule replaced' | 'other';
  /** Goes on from "It would". It names no host or command, which could be the very value that is being redacted. */
  what: Message;
}

/** `successorOf` gives the card that has taken another's place. */
export function slackBetween(
  before: Limits,
  after: Limits,
  successorOf: (id: string) => string | undefined,
): Slack[] {
  const others = [
    ...inProduction(before.production, after.production),
    ...inPolicies(before.policies, after.policies),
    ...inBudgets(before, after),
    ...inAgents(before, after),
  ];
  return [
    ...inRules(before, after, successorOf),
    ...[...new Map(others.map((what) => [what.text, what])).values()].map((what) => ({
      kind: 'other' as const,
      what,
    })),
  ];
}

function* inRules(
  before: Limits,
  after: Limits,
  successorOf: (id: string) => string | undefined,
): Generator<Slack> {
  for (const [id, was] of before.rules) {
    const line = new Set([id]);
    for (const each of line) if (!after.rules.has(each)) line.add(successorOf(each) ?? each);
    const heir = [...line].find((each) => after.rules.has(each));
    const is = heir === undefined ? undefined : after.rules.get(heir);
    const kind = heir === id ? 'other' : 'rule replaced';
    if (is === undefined) yield { kind: 'rule ended', what: say('oversight.endRule', { id }) };
    else if (reachesLess(was, is)) yield { kind, what: say('oversight.narrowRule', { id }) };
    else if (was.check && !is.check?.includes(was.check))
      yield { kind, what: say('oversight.stopCheck', { id }) };
  }
}

/** A rule with no paths applies wholly to whatever it is linked to. */
function reachesLess(was: RuleLimit, is: RuleLimit): boolean {
  if (is.project !== null && is.project !== was.project) return true;
  if (is.always) return false;
  const [had, has] = [was.paths ?? [], is.paths ?? []];
  return was.always === true || (had.length === 0 ? has.length > 0 : had.some((glob) => !has.includes(glob)));
}

/** For each name by which production is known, the commands that pass unapproved: those safe on all that have it. */
function safeByName(resources: ProductionLimit[]): Map<string, string[]> {
  const safeOn = new Map<string, string[]>();
  for (const resource of resources) {
    const { safe = [] } = resource;
    const names = (['hosts', 'match', 'secrets'] as const).flatMap((field) =>
      (resource[field] ?? []).map((name) => `${field} ${name}`),
    );
    for (const name of names)
      safeOn.set(name, safeOn.get(name)?.filter((command) => safe.includes(command)) ?? safe);
  }
  return safeOn;
}

function* inProduction(before: ProductionLimit[], after: ProductionLimit[]): Generator<Message> {
  const now = safeByName(after);
  for (const [name, wasSafe] of safeByName(before)) {
    const isSafe = now.get(name);
    if (isSafe === undefined) yield say('oversight.endProduction');
    else if (isSafe.some((command) => !wasSafe.includes(command))) yield say('oversight.widenSafe');
  }
}

const strictness = { observe: 0, assist: 1, enforce: 2 };

function* inPolicies(before: Limits['policies'], after: Limits['policies']): Generator<Message> {
  const earlier = (folder: string, { project }: Policy): Policy | undefined =>
    [...before.values()].find((policy) => policy.project === project) ??
    before.get(foldersUpFrom(folder).find((each) => before.has(each)) ?? '');
  for (const [folder, is] of after) {
    const was = earlier(folder, is) ?? is;
    const isLooser =
      strictness[is.guard] < strictness[was.guard] ||
      (was.requireIndependentAcceptance && !is.requireIndependentAcceptance) ||
      is.packsOff.some((pack) => !was.packsOff.includes(pack)) ||
      was.private.some((glob) => !is.private.includes(glob)) ||
      was.destructive.some((entry) => !is.destructive.some((kept) => isDeepStrictEqual(kept, entry)));
    if (isLooser) yield say('oversight.loosenPolicy', { folder: folder || say('oversight.allProjects') });
  }
}

function* inBudgets(before: Limits, after: Limits): Generator<Message> {
  for (const [scope, was] of before.budgets) {
    const is = after.budgets.get(scope) ?? {};
    if (measures.some((measure) => (is[measure] ?? Infinity) > (was[measure] ?? Infinity)))
      yield say('oversight.raiseBudget', { scope });
  }
}

function* inAgents(before: Limits, after: Limits): Generator<Message> {
  if (before.allPaused && !after.allPaused) yield say('oversight.resumeAll');
  for (const id of new Set([...before.agents, ...after.agents].map((agent) => agent.id))) {
    const [was, is] = [before, after].map(({ agents }) => agents.find((agent) => agent.id === id));
    if (was?.paused && !is?.paused) yield say('oversight.resumeAgent', { id });
    if ((is?.level ?? defaultLevel) > (was?.level ?? defaultLevel))
      yield say('oversight.promoteAgent', { id });
  }
}
