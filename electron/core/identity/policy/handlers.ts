import { chosenProject } from '#core/identity/projects/locate.ts';
import type { Handlers } from '#core/kernel/dispatch/call.ts';
import type { policyOperations } from '#shared/operations/identity/policy.ts';
import { packsUnder } from './packs.ts';
import { policyOf, setPolicy } from './policy.ts';

export const policyHandlers: Handlers<typeof policyOperations> = {
  'policy.get': (call, { project }) => policyOf(call, chosenProject(call.db, call.place, project)),
  'policy.packs': (call, { project }) => ({
    packs: packsUnder(policyOf(call, chosenProject(call.db, call.place, project))),
  }),
  'policy.set'(call, input) {
    const project = chosenProject(call.db, call.place, input.project);
    setPolicy(call, { ...input, project });
    return policyOf(call, project);
  },
};
