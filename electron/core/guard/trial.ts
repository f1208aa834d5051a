import { homedir } from 'node:os';
import type { Harm } from '#core/code/losses/losses.ts';
import { policyOf } from '#core/identity/policy/policy.ts';
import { chosenProject, requireProject } from '#core/identity/projects/locate.ts';
import type { Stage } from '#core/kernel/dispatch/call.ts';
import { defaultLevel } from '#core/oversight/agents/autonomy.ts';
import { shellAt } from '#core/oversight/approvals/binding.ts';
import { harmBy } from '#core/oversight/approvals/harm.ts';
import { say } from '#shared/messages/say.ts';
import type { Reply, ValidInput } from '#shared/operations/index.ts';
import type { Message } from '#shared/wording.ts';
import type { Guard } from './check.ts';
import { productionResources } from './facts/production.ts';
import { survey, type Survey } from './facts/survey.ts';

type Trial = Reply<'guard.try'>;

const answer = (outcome: Trial['outcome'], why: Message[] = []): Trial => ({
  outcome,
  reasons: why.map(({ text, wording }) => ({ message: text, wording })),
});

/** Judges a command at a project's root, as for an agent that has changed nothing and has no rules, budget or approvals. */
export async function tryCommand(stage: Stage, guard: Guard, input: ValidInput<'guard.try'>): Promise<Trial> {
  const { dataFolder, configFolder, workshop } = guard;
  const { project, ...around } = stage.read((call) => {
    const chosen = chosenProject(call.db, call.place, input.project);
    return {
      project: chosen,
      tree: chosen && requireProject(call.db, chosen).path,
      policy: policyOf(call, chosen),
      production: productionResources(call, chosen),
    };
  });
  const cwd = around.tree ?? homedir();
  const surveyWith = (losses?: Harm['losses']): Survey =>
    survey(
      { command: input.command },
      { ...around, dataFolder, configFolder, cwd, level: defaultLevel, losses },
    );
  const place = { cwd, project, tree: around.tree };
  const { losses } = await harmBy(stage, workshop, place, surveyWith().steps ?? [], shellAt(cwd, dataFolder));
  return outcomeOf(surveyWith(losses));
}

function outcomeOf({ forbidden, identity, risks, effect, isRoutine }: Survey): Trial {
  const barred = [...forbidden, ...identity.map(({ name }) => say('guard.identityVariable', { name }))];
  if (barred.length > 0) return answer('refused', barred);
  if (risks.length > 0)
    return answer(
      'needs_approval',
      risks.map(({ text, why }) => say('guard.needsApproval', { text, why })),
    );
  return answer(effect === 'read' || isRoutine ? 'passes' : 'needs_work');
}
