import { homedir } from 'node:os';
import { policyOf } from '#core/identity/policy/policy.ts';
import { chosenProject, requireProject } from '#core/identity/projects/locate.ts';
import type { ReadCall } from '#core/kernel/dispatch/call.ts';
import { defaultLevel } from '#core/oversight/agents/autonomy.ts';
import { say } from '#shared/messages/say.ts';
import type { Reply, ValidInput } from '#shared/operations/index.ts';
import type { Message } from '#shared/wording.ts';
import { productionResources } from './facts/production.ts';
import type { Surroundings } from './facts/risks.ts';
import { survey } from './facts/survey.ts';

type Trial = Reply<'guard.try'>;

const answer = (outcome: Trial['outcome'], why: Message[] = []): Trial => ({
  outcome,
  reasons: why.map(({ text, wording }) => ({ message: text, wording })),
});

/** Judges a command by itself, at a project's root, apart from any session's work, rules, budget or approvals. */
export function tryCommand(
  call: ReadCall,
  { dataFolder, configFolder }: Pick<Surroundings, 'dataFolder' | 'configFolder'>,
  input: ValidInput<'guard.try'>,
): Trial {
  const project = chosenProject(call.db, call.place, input.project);
  const tree = project && requireProject(call.db, project).path;
  const { forbidden, identity, risks, effect, isRoutine } = survey(
    { command: input.command },
    {
      dataFolder,
      configFolder,
      cwd: tree ?? homedir(),
      tree,
      policy: policyOf(call, project),
      production: productionResources(call, project),
      level: defaultLevel,
    },
  );
  const barred = [...forbidden, ...identity.map(({ name }) => say('guard.identityVariable', { name }))];
  if (barred.length > 0) return answer('refused', barred);
  if (risks.length > 0)
    return answer(
      'needs_approval',
      risks.map(({ text, why }) => say('guard.needsApproval', { text, why })),
    );
  return answer(effect === 'read' || isRoutine ? 'passes' : 'needs_work');
}
