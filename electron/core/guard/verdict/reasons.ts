import type { Reason } from '#shared/operations/guard/guard.ts';
import { shortened } from '#shared/shortened.ts';
import type { Acting, HeldWork } from '../facts/gather.ts';
import type { Survey } from '../facts/survey.ts';
import type { Clash } from '../facts/territory.ts';
import { callHint, hint } from '../hints.ts';

// Each reason to refuse, with the one command that mends it.

export function noWork({ subject, risks: [risk] }: Survey, title: string): Reason {
  const what = risk ? `\`${risk.text}\` ${risk.why}` : `\`${shortened(subject)}\` does more than read`;
  return {
    code: 'no_work',
    message: `${what}, and you hold no work. Start some, under a title that says what you are doing, or claim what is ready.`,
    hint: hint('work.start', title),
  };
}

export function outsideAuthority(forbidden: string[], work: string | undefined): Reason | undefined {
  if (forbidden.length === 0) return undefined;
  const message = [...new Set(forbidden)].slice(0, 10).join(' ');
  return {
    code: 'outside_authority',
    message: work
      ? `${message} If the work needs it, ask the owner.`
      : `${message} To ask the owner, start work first.`,
    hint: work
      ? hint('question.ask', work, `How should I go on? ${shortened(message, 300)}`, '--ground', 'direction')
      : hint('work.start', 'Ask the owner for what I may not do'),
  };
}

export function pathsTaken(clashes: Clash[]): Reason | undefined {
  const [first] = clashes;
  if (first === undefined) return undefined;
  return {
    code: 'path_taken',
    message: clashes
      .map(
        ({ work, session, taken, what }) =>
          `This writes ${what}, and ${session} holds ${shortened(taken.join(', '), 500)} for ${work}.`,
      )
      .join(' '),
    hint: hint(
      'work.log',
      first.work,
      `I need to write ${first.what}. Tell me when you are done.`,
      '--kind',
      'note',
    ),
  };
}

/** What stops a session from acting at all, whatever the action. */
export function brakes({ spent, autonomy: { paused } }: Acting, work: string | undefined): Reason[] {
  const stop = (code: Reason['code'], cause: string): Reason => ({
    code,
    message: `${cause} You can still read, log and release your work.`,
    hint: work === undefined ? 'telar status' : hint('work.release', work, '--reason', cause),
  });
  return [
    ...(spent.length === 0 ? [] : [stop('budget_spent', `Nothing is left of ${spent.join(', nor of ')}.`)]),
    ...(paused === undefined ? [] : [stop('paused', `The owner has paused ${paused}.`)]),
  ];
}

export function missingResource(
  { lease: { work }, resources, projectResource }: HeldWork,
  production: string[],
  cwd: string,
): Reason | undefined {
  const missing = production.filter((id) => !resources.includes(id));
  if (missing.length === 0 && resources.length > 0) return undefined;
  const wanted = missing[0] ?? projectResource;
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
  { lease: { work }, lacksProcedure, resources }: HeldWork,
  [production]: string[],
): Reason | undefined {
  if (lacksProcedure === undefined) return undefined;
  const resource = production ?? resources[0];
  const lack =
    production === undefined
      ? `${work} follows no procedure.`
      : `This is on production, and ${work} follows no procedure beyond the general one.`;
  if (lacksProcedure.fitting !== undefined)
    return {
      code: 'no_procedure',
      message: lack,
      hint: hint('link.add', work, 'follows', lacksProcedure.fitting),
    };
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

export function rulesUnread(work: string, texts: string[], remaining: number): Reason {
  const next =
    remaining === 0
      ? 'None remain: follow them, and try again.'
      : `${remaining} more remain, in the briefing.`;
  return {
    code: 'rules_unread',
    message: [`Rules that you have not read apply to ${work}.`, ...texts, next].join('\n\n'),
    hint: hint('context.get', work),
  };
}
