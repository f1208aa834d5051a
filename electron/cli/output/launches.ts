import type { Autopilot } from '#shared/operations/hosts/autopilot.ts';
import type { Launch, TranscriptEntry } from '#shared/operations/hosts/launches.ts';
import type { PlanState } from '#shared/operations/queue/plans.ts';
import { shellWord } from '#shared/shell-words.ts';
import { columns } from './print.ts';
import { indent, lines, listText, summaryCells, tableText, type Texts } from './text.ts';

function launchText({ id, work, host, status, reason, folder, branch, takeOver, endedAt }: Launch): string {
  return lines(
    `${id}, of ${host} on ${work}, is ${status}.${reason ? ` ${reason}` : ''}`,
    branch && `On ${branch} in ${folder}`,
    endedAt && takeOver && `To go on with it yourself, there: ${takeOver.map(shellWord).join(' ')}`,
  );
}

function entryText({ at, kind, tool, text, output }: TranscriptEntry): string {
  return lines(
    `${at.slice(11, 19)}Z ${kind}${tool ? ` ${tool}` : ''}`,
    indent(text.trimEnd()),
    output && output.trimEnd().replaceAll(/^/gm, '  | '),
  );
}

function autopilotText({ id, under, status, reason, branch, spent }: Autopilot): string {
  const money = spent.usd === undefined ? 'an unknown sum' : `$${spent.usd.toFixed(2)}`;
  return lines(
    `${id}, on ${under}, is ${status}.${reason ? ` ${reason}` : ''}`,
    `Its parts join ${branch}. It has spent ${spent.tokens} tokens and ${money}.`,
  );
}

function planText({ state, parts, branch }: PlanState): string {
  const rows = parts.map((part) => [
    ...summaryCells(part, part.joined ? 'joined' : undefined).slice(0, -1),
    `${part.title}${part.after.length > 0 ? ` (after ${part.after.join(', ')})` : ''}${state === 'unapproved' && !part.approved ? ' [not approved]' : ''}`,
  ]);
  return lines(
    `The plan is ${state === 'draft' ? 'a draft' : state}.${branch ? ` Its branch is ${branch}.` : ''}`,
    columns(rows),
  );
}

export const launchTexts: Texts = {
  'launch.start': launchText,
  'launch.get': launchText,
  'launch.say': launchText,
  'launch.stop': launchText,
  'launch.list': (page) =>
    tableText(page, 'There are no launches.', ({ id, work, host, role, status, startedAt }) => [
      id,
      work,
      host,
      role,
      status,
      startedAt,
    ]),
  'launch.transcript': (page) =>
    listText(page, 'It has said nothing yet.', (items) => items.map(entryText).join('\n')),
  'worktree.list': (page) =>
    tableText(page, 'There are no worktrees.', ({ work, inUse, code = 'unknown', bytes, folder }) => [
      work.id,
      inUse ? 'in use' : code,
      bytes === undefined ? 'gone' : `${Math.ceil(bytes / 1e6)} MB`,
      folder,
    ]),
  'autopilot.start': autopilotText,
  'autopilot.get': autopilotText,
  'autopilot.stop': autopilotText,
  'autopilot.list': (page) =>
    tableText(page, 'The autopilot has not run.', ({ id, under, status, startedAt }) => [
      id,
      under,
      status,
      startedAt,
    ]),
  'plan.get': planText,
  'plan.approve': planText,
};
