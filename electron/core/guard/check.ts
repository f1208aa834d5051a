import { hash } from 'node:crypto';
import { dirname, resolve } from 'pathe';
import type { Keyring } from '#core/identity/owner/keyring.ts';
import { policyOf } from '#core/identity/policy/policy.ts';
import { locate } from '#core/identity/projects/locate.ts';
import type { Announcements } from '#core/identity/sessions/announcements.ts';
import { sessionOf } from '#core/identity/sessions/sessions.ts';
import { realPath } from '#core/kernel/disk/checkout.ts';
import type { Call, Place, Stage } from '#core/kernel/dispatch/call.ts';
import { firstReply, keepReply } from '#core/kernel/dispatch/replies.ts';
import { autonomyOf } from '#core/oversight/agents/autonomy.ts';
import { folderOfCaller } from '#core/oversight/approvals/binding.ts';
import { query } from '#db/query.ts';
import type { Verdict } from '#shared/operations/guard/guard.ts';
import { hostsOfWork } from './facts/fetches.ts';
import { productionResources } from './facts/production.ts';
import { brief, survey, type Attempted, type Survey } from './facts/survey.ts';
import { judge, type Terms } from './verdict/decide.ts';

export interface Guard {
  keyring: Keyring;
  announcements: Announcements;
  dataFolder: string;
  configFolder: string;
}

/** Reads the command and the disk outside any transaction, and returns the step that answers. */
export async function prepareCheck(
  stage: Stage,
  guard: Guard,
  question: Attempted,
  asker: Terms['asker'],
): Promise<(call: Call) => Verdict> {
  const cwd = realPath(resolve(stage.read(folderOfCaller), question.cwd ?? '.'));
  const place = await placeOf(stage, cwd, question.path);
  const session = stage.read(sessionOf);
  const { policy, production, autonomy, reachable } = stage.read((call) => ({
    autonomy: autonomyOf(call.db, session),
    policy: policyOf(call, place.project),
    production: productionResources(call.db, place.project),
    reachable: call.actor.sight === 'tainted' ? hostsOfWork(call) : undefined,
  }));
  const surveyed = survey(question, {
    ...guard,
    cwd,
    tree: place.tree,
    policy,
    production,
    level: autonomy.level,
    reachable,
  });
  const terms = {
    keyring: guard.keyring,
    mode: policy.guard,
    asker,
    session,
    autonomy,
    unattended: question.unattended,
  };

  return (call) => {
    const { callId, ...asked } = question;
    if (callId === undefined) return answer({ ...call, place }, surveyed, terms);
    const attempt = {
      caller: `check ${call.actor.name}`,
      key: callId,
      request: hash('sha256', JSON.stringify({ ...asked, cwd })),
    };
    const first = firstReply(call.db, attempt) as Verdict | undefined;
    if (first !== undefined) return first;
    const verdict = answer({ ...call, place }, surveyed, terms);
    keepReply(call.db, attempt, verdict, call.now);
    return verdict;
  };
}

/** Stepping out of a project does not step out of its policy, and neither does naming its file from outside. */
async function placeOf(stage: Stage, cwd: string, file: string | undefined): Promise<Place> {
  const there = cwd === stage.place.cwd ? stage.place : await located(stage, cwd);
  if (there.project !== undefined) return there;
  if (stage.place.project !== undefined) return stage.place;
  const ofFile = file === undefined ? undefined : await located(stage, dirname(resolve(cwd, file)));
  return ofFile?.project === undefined ? there : { ...ofFile, cwd };
}

function located(stage: Stage, folder: string): Promise<Place> {
  const found = locate(folder);
  return stage.write(({ db }) => found(db));
}

function answer(call: Call, surveyed: Survey, terms: Terms): Verdict {
  const reasons = judge(call, surveyed, terms);
  const [first] = reasons;
  if (first === undefined) return { allow: true, reasons };
  // The brake works in every mode.
  if (terms.mode !== 'observe' || reasons.some(({ code }) => code === 'paused')) {
    call.refused(first.code);
    return { allow: false, reasons };
  }
  call.db.run(
    query.insertInto('observations').values({
      at: call.now,
      session: call.actor.name,
      project: call.place.project ?? null,
      subject: brief(surveyed.subject, 500),
      codes: JSON.stringify(reasons.map(({ code }) => code)),
    }),
  );
  return { allow: true, reasons: [], observed: reasons };
}
