import { Pencil, Plus } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { call } from '#renderer/transport/call.ts';
import { useRead } from '#renderer/transport/queries.ts';
import { Button } from '#renderer/ui/button.tsx';
import { CloseButton, Dialog, showDialog, useCloseDialog } from '#renderer/ui/dialog.tsx';
import { Field, Select } from '#renderer/ui/fields.tsx';
import { Form } from '#renderer/ui/form.tsx';
import { Inline, Page, Section } from '#renderer/ui/layout.tsx';
import { NumberField } from '#renderer/ui/number-field.tsx';
import { Loaded } from '#renderer/ui/states.tsx';
import type { BudgetAccount } from '#shared/operations/oversight/budgets.ts';
import { measures, type Measure } from '#shared/vocabulary.ts';
import { Spending } from './spending.tsx';

const scopes = ['day', 'month', 'work'] as const;

function BudgetDialog({ account }: { account?: BudgetAccount }): ReactNode {
  const { t } = useTranslation();
  const close = useCloseDialog();
  const [scope, setScope] = useState<(typeof scopes)[number]>(account ? (account.period ?? 'work') : 'day');
  const [work, setWork] = useState(account?.period ? '' : (account?.holder ?? ''));
  const [typed, setTyped] = useState<Partial<Record<Measure, number | null>>>({});
  const inForce = useRead('budget.list', {}).data?.items.find(({ holder, period }) =>
    scope === 'work'
      ? holder === work.trim().toLowerCase()
      : period === scope && holder === (account?.holder ?? holder),
  );
  // Only what was typed is sent, so the other limits stay as they are.
  const save = async (): Promise<void> => {
    const holder = scope === 'work' ? { work: work.trim() } : { period: scope, person: inForce?.holder };
    if (Object.keys(typed).length > 0) await call('budget.set', { ...holder, ...typed });
    close();
  };
  return (
    <Dialog title={t('agents.setBudget')} description={t('agents.setBudgetText')}>
      <Form submitLabel={t('agents.save')} onSubmit={save} secondary={<CloseButton />}>
        <Select
          label={t('agents.scope')}
          value={scope}
          isDisabled={account !== undefined}
          options={scopes.map((value) => ({ value, label: t(`agents.scopes.${value}`) }))}
          onChange={setScope}
        />
        {scope === 'work' && (
          <Field
            label={t('agents.workId')}
            placeholder="work-12"
            isRequired
            isDisabled={account !== undefined}
            value={work}
            onChange={setWork}
          />
        )}
        {measures.map((measure) => (
          <NumberField
            key={measure}
            label={t(`agents.measures.${measure}.name`)}
            optional
            initial={inForce?.limit[measure] ?? null}
            onChange={(value) => setTyped({ ...typed, [measure]: value })}
          />
        ))}
      </Form>
    </Dialog>
  );
}

export function Budgets(): ReactNode {
  const { t } = useTranslation();
  // The turn of the day sends no event, so what an earlier visit read is not kept.
  const budgets = useRead('budget.list', {}, { gcTime: 0 });
  return (
    <Loaded query={budgets}>
      {({ items }) => (
        <Page label={t('agents.views.budgets')}>
          {items.map((account) => (
            <Section
              key={`${account.holder} ${account.period}`}
              title={`${account.title} · ${account.period ? t(`agents.periods.${account.period}`) : account.holder}`}
              aside={
                <Button
                  variant="quiet"
                  icon={Pencil}
                  aria-label={t('agents.editBudget')}
                  onPress={() => showDialog(<BudgetDialog account={account} />)}
                />
              }
            >
              <Spending limit={account.limit} spent={account.spent} />
            </Section>
          ))}
          <Inline>
            <Button icon={Plus} onPress={() => showDialog(<BudgetDialog />)}>
              {t('agents.setBudget')}
            </Button>
          </Inline>
        </Page>
      )}
    </Loaded>
  );
}
