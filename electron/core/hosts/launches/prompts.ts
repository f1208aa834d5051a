import type { LaunchRow } from './launches.ts';

/** What an agent is given at the start of a turn. Each part that is absent is left out. */
export interface Tidings {
  /** When it has just claimed the work, or holds no claim. */
  briefing?: string;
  /** What was said to it meanwhile. */
  messages: string[];
  /** Set when its worktree was put on top of a branch that it conflicted with. */
  conflict?: { branch: string; files?: string[] };
  /** For a reviewer, the diff and the evidence. For a planner, the present draft. */
  material?: string;
}

const unattended = `Nobody is watching, so decide what you can, and record why with work_log. If only the owner can decide, call question_ask or approval_request and then end your turn: you are started again with the answer.`;

function charge({ role, work, branch, port }: LaunchRow): string {
  return {
    worker: `You hold ${work}, whose briefing follows. This folder is a worktree of your own, on the branch ${branch}. Stay in it and on that branch. You need not commit, and must not push. A server that you start should listen on $PORT, which is ${port}.
${unattended}
Run the tests, and when it is done call work_close.`,
    planner: `Draft a plan for ${work}, whose briefing follows. You may only read. Study the code, and then call work_plan once, with id ${work} and its parts as children.
Each part is done by an agent that knows nothing else, in one sitting, and is tested and reviewed alone. So give each a title, a body that says what and why, criteria, the paths that it will write, and in "after" the parts that it builds on. Parts with no order between them run side by side, and should not write the same files.
${unattended}`,
    reviewer: `Review ${work}, which another agent did in this worktree. You may read, and run the project's tests. Judge it by its briefing, which follows, and by what you see yourself. Then call work_accept or work_reject, with what you checked and saw.`,
  }[role];
}

const reminders = {
  worker: 'Go on, and call work_close when it is done.',
  planner:
    'Go on. If the plan is to change, call work_plan again with all of its parts, which replace the present ones.',
  reviewer: 'Go on, and call work_accept or work_reject.',
};

function conflictText({ branch, files }: NonNullable<Tidings['conflict']>): string {
  if (files === undefined)
    return `Your changes conflict with ${branch}. Commit them, merge ${branch}, resolve the conflicts and commit the merge.`;
  return `Your changes conflicted with ${branch}, so Telar has put them on top of it, uncommitted. Resolve the conflict markers in ${files.join(', ')}, keeping what both sides meant, and run the tests again.`;
}

/** It begins as all of Telar's words to an agent do, so that it is not taken for the owner's request. */
export function promptFor(launch: LaunchRow, { briefing, messages, conflict, material }: Tidings): string {
  const isFirst = launch.conversation === null;
  const opening = isFirst
    ? charge(launch)
    : briefing
      ? `${launch.work} is with you again. Its briefing, which follows, says why.`
      : 'You are started again.';
  const parts = [
    opening,
    briefing,
    material,
    conflict && conflictText(conflict),
    ...messages,
    isFirst ? launch.text && `The owner adds: ${launch.text}` : reminders[launch.role],
  ];
  return `Telar: ${parts.filter(Boolean).join('\n\n')}\n`;
}
