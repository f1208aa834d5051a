import type { Keyring } from '#core/identity/owner/keyring.ts';
import { sessions } from '#core/identity/sessions/sessions.ts';
import type { Call, Handlers } from '#core/kernel/dispatch/call.ts';
import { appendLine } from '#core/loom/cards/log.ts';
import { requireNode } from '#core/loom/cards/rows.ts';
import { readCursor, toPage } from '#db/paging.ts';
import { query } from '#db/query.ts';
import { TelarError } from '#shared/errors.ts';
import { say } from '#shared/messages/say.ts';
import type { Output } from '#shared/operations/index.ts';
import type { agentOperations } from '#shared/operations/oversight/agents.ts';
import { allPaused, defaultLevel, trustStatement } from './autonomy.ts';
import { chooseForJobs } from './jobs-in-pause.ts';
import { expectKnownAgent, presentAgents, presentDetail, presentTree } from './present.ts';
import { evaluate, freshDays, lastAgentOn } from './scorecards.ts';

export const agentHandlers = (keyring: Keyring): Handlers<typeof agentOperations> => ({
  'agent.list': presentAgents,
  'agent.pause'(call, { agent, jobs }) {
    if (agent === undefined) chooseForJobs(call, jobs === 'run', allPaused.read(call.db) ?? false);
    else if (jobs === 'run')
      throw new TelarError('invalid', say('oversight.jobsNeedPauseOfAll'), 'Name no agent.');
    return setPaused(call, agent, true);
  },
  'agent.resume': (call, { agent }) => setPaused(call, agent, false),

  'agent.get'(call, { agent }) {
    expectKnownAgent(call.db, agent);
    return presentDetail(call, agent);
  },

  'agent.level'(call, { agent, level }) {
    const before = presentDetail(call, agent);
    if (level > Math.max(before.level, defaultLevel) && !before.scorecard.fresh) {
      throw new TelarError(
        'not_ready',
        say('oversight.staleScorecard', { agent, freshDays }),
        'Check some of its closed work, then: telar agent evaluate good|bad --work ID --owner',
      );
    }
    updateAgent(call, agent, { level });
    return presentDetail(call, agent);
  },

  'agent.trust'(call, { agent, destination, undo }) {
    const { db } = call;
    expectKnownAgent(db, agent);
    requireNode(db, destination, 'resource');
    if (undo) db.run(query.deleteFrom('trusts').where((eb) => eb.and({ agent, destination })));
    else
      db.run(
        query
          .replaceInto('trusts')
          .values({ agent, destination, signature: keyring.sign(trustStatement(agent, destination)) }),
      );
    call.changed(agent, destination);
    return presentDetail(call, agent);
  },

  'agent.evaluate'(call, { verdict, comment, deed, work: named = '' }) {
    const { work, agent } = deed === undefined ? spotChecked(call, named) : reviewedDeed(call, deed);
    evaluate(call, work, 'spot_check', verdict === 'good', agent);
    if (comment !== undefined) appendLine(call, work, { kind: 'note', text: comment });
    call.changed(agent, work);
    return presentDetail(call, agent);
  },

  'session.list'(call, { limit, cursor }) {
    let roots = sessions.where('parent', 'is', null).orderBy('key', 'desc');
    if (cursor !== undefined) roots = roots.where('key', '<', readCursor(cursor, 1)[0]);
    const { items, next } = toPage(
      call.db.all(roots.limit(limit + 1)),
      limit,
      ({ key }) => [key],
      (root) => presentTree(call, root),
    );
    return { items: items.flat(), next };
  },
});

function updateAgent(call: Call, id: string, changes: { level?: number; paused?: 0 | 1 }): void {
  expectKnownAgent(call.db, id);
  call.db.run(
    query
      .insertInto('agents')
      .values({ id, level: defaultLevel, paused: 0, ...changes })
      .onConflict((conflict) => conflict.doUpdateSet(changes)),
  );
  call.changed(id);
}

function setPaused(call: Call, agent: string | undefined, paused: boolean): Output<'agent.list'> {
  if (agent === undefined) allPaused.write(call.db, paused);
  else updateAgent(call, agent, { paused: paused ? 1 : 0 });
  call.changed(agent ?? 'agents');
  return presentAgents(call);
}

function spotChecked({ db }: Call, work: string): { work: string; agent: string } {
  const agent = lastAgentOn(db, requireNode(db, work, 'work').id);
  if (agent === undefined) throw new TelarError('conflict', say('oversight.neverHeld', { work }));
  return { work, agent };
}

function reviewedDeed({ db }: Call, id: number): { work: string; agent: string } {
  const deed = db.get(
    query
      .selectFrom('deeds')
      .select(['work', 'agent'])
      .where((eb) => eb.and({ id, reviewed: 0 })),
  );
  if (deed === undefined)
    throw new TelarError(
      'not_found',
      say('oversight.noTrustedCommand', { id }),
      'telar agent get AGENT --owner',
    );
  db.run(query.updateTable('deeds').set({ reviewed: 1 }).where('id', '=', id));
  return deed;
}
