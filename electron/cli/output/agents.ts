import type { Output } from '#shared/operations/index.ts';
import type { BudgetAccount } from '#shared/operations/oversight/budgets.ts';
import { lines, tableText, type Texts } from './text.ts';

function spentCells({ spent, limit = {} }: Pick<BudgetAccount, 'spent'> & Partial<BudgetAccount>): string[] {
  return (['actions', 'minutes', 'tokens', 'usd'] as const).map((measure) => {
    const reported = measure === 'tokens' || measure === 'usd' ? ' (reported)' : '';
    return `${Number(spent[measure].toFixed(2))}${limit[measure] === undefined ? '' : ` of ${limit[measure]}`} ${measure}${reported}`;
  });
}

const accountCells = (account: BudgetAccount): string[] => [
  account.holder,
  account.period ?? '',
  ...spentCells(account),
];

function agentsText(agents: Output<'agent.list'>): string {
  return lines(
    agents.allPaused && 'All agents are paused.',
    agents.allPaused &&
      (agents.jobs === 'run'
        ? 'Scheduled jobs that have succeeded before keep running.'
        : 'Scheduled jobs are stopped too. To let them run: telar agent pause --jobs run --owner'),
    tableText(
      agents,
      'No agent has called yet.',
      ({ id, level, paused, scorecard: { fresh, acceptances } }) => [
        id,
        `level ${level}`,
        paused ? 'paused' : '',
        `${acceptances.passed} accepted, ${acceptances.failed} rejected, scorecard ${fresh ? 'fresh' : 'stale'}`,
      ],
    ),
  );
}

export const agentTexts: Texts = {
  'agent.list': agentsText,
  'agent.pause': agentsText,
  'agent.resume': agentsText,
  'notify.get': ({ command }) => command || 'No command is set: telar notify set --help',
  'budget.set': (account) => accountCells(account).join('  '),
  'budget.list': (page) => tableText(page, '', accountCells),
  'session.list': (page) =>
    tableText(page, 'No sessions yet.', (each) => [
      '  '.repeat(each.depth) + each.id,
      each.agent,
      each.state,
      each.work ?? '',
      ...spentCells(each),
    ]),
};
