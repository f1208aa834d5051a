import { hasKey } from '#core/oversight/approvals/outline.ts';
import type { Asked } from '#core/oversight/approvals/spending.ts';
import type { Reason } from '#shared/operations/guard/guard.ts';
import { shortened } from '#shared/shortened.ts';
import type { Facts, HeldWork, Permissions } from '../facts/gather.ts';
import { callHint, hint } from '../hints.ts';
import { startOf, type Need } from './coverage.ts';

/** Says what needs approval, and what the owner has already said about it. */
export function approvalRequired(facts: Facts, held: HeldWork, unmet: Need[]): Reason | undefined {
  const [first] = unmet;
  const {
    lease: { work },
    title,
    permissions,
  } = held;
  if (first === undefined || permissions === undefined) return undefined;
  const { subject, cwd } = facts.survey;
  const faults = unmet
    .slice(0, 10)
    .map(({ text, why }) => `\`${text}\` ${why}.`)
    .join(' ');
  const reason = (situation: string, way: string): Reason => ({
    code: 'approval_required',
    message: `${faults} ${situation}`,
    hint: way,
  });
  const isThis = (asked: Asked): boolean => startOf(asked, first, facts) !== undefined;

  const pending = permissions.pending.find(isThis);
  if (pending)
    return reason(`The owner has not decided ${pending.id} yet.`, hint('approval.wait', pending.id));
  const refused = permissions.refused.find(isThis);
  if (refused && !permissions.single.some(isThis)) {
    const words = refused.comment ? `: "${shortened(refused.comment, 2000)}"` : '.';
    return reason(
      `The owner refused it in ${refused.id}${words} Do not ask again unless that is answered.`,
      hint('question.ask', work, `You refused ${refused.id}. How should I go on?`, '--ground', 'direction'),
    );
  }
  return reason(
    whyNotApproved(facts, permissions, first),
    first.destination === undefined
      ? hint('project.add', cwd)
      : callHint('approval.request', {
          work,
          destination: first.destination,
          summary: shortened(title),
          actions: [{ command: subject, why: `Needed for ${work}: ${shortened(title)}`, cwd }],
        }),
  );
}

function whyNotApproved(facts: Facts, { single, standing, outdated }: Permissions, need: Need): string {
  const same = single.find((each) => startOf(each, need, facts) !== undefined);
  if (same && outdated.includes(same.action))
    return `${same.id} approved it for the code as it was then, and the commit or the files have changed since.`;
  if (same)
    return `${same.id} allows it once, and not after other changes in the same line. Run it by itself.`;
  const key = facts.survey.outline[need.part]?.steps[need.step]?.key ?? '';
  const near = [...single, ...standing].find(
    ({ outline, destination }) => hasKey(outline, key) && (need.resource ?? destination) === destination,
  );
  return near
    ? `${near.id} is for \`${shortened(near.command)}\`, as a whole and with the scripts and secrets that it had. This differs.`
    : 'It needs an unused approval for this exact command, in this folder.';
}
