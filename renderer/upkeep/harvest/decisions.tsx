import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useFieldName } from '#renderer/loom/cards/field-name.ts';
import { call } from '#renderer/transport/call.ts';
import { useRead } from '#renderer/transport/queries.ts';
import { CloseButton, Dialog, useCloseDialog } from '#renderer/ui/dialog.tsx';
import { ExactText } from '#renderer/ui/exact-text.tsx';
import { Checkbox, Field, Select } from '#renderer/ui/fields.tsx';
import { Form } from '#renderer/ui/form.tsx';
import { Fact, Facts } from '#renderer/ui/layout.tsx';
import { Isolated } from '#renderer/ui/marks.tsx';
import { limits } from '#shared/limits.ts';
import type { ProposedRule } from '#shared/operations/upkeep/harvest.ts';
import { reachOf } from '#shared/rule-reach.ts';
import styles from './harvest.module.css';

const writtenFields = ['body', 'why', 'verification', 'check', 'topic', 'source'] as const;

interface Props {
  /** As they were when the dialog opened, which is what the owner decides on. */
  rules: ProposedRule[];
  onDone: () => void;
}

function Statements({
  rules,
  children,
}: Pick<Props, 'rules'> & { children?: (rule: ProposedRule) => ReactNode }): ReactNode {
  const { t } = useTranslation();
  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- it scrolls, by key too
    <ul className={styles.statements} aria-label={t('loom.types.rule')} tabIndex={0}>
      {rules.map((rule) => (
        <li key={rule.id}>
          <Isolated>{rule.title}</Isolated>
          {children?.(rule)}
        </li>
      ))}
    </ul>
  );
}

/** Text is shown as its source, so that nothing comes into force from inside markup. */
function InForce({ rule }: { rule: ProposedRule }): ReactNode {
  const { t } = useTranslation();
  const fieldName = useFieldName();
  const { project, paths = [], governs = [], replaces = [], confidential } = rule;
  const name = useRead('project.list', {}).data?.items.find(({ id }) => id === project)?.name;
  const reach = t(`harvest.reaches.${reachOf(rule)}`, {
    project: project === undefined ? t('harvest.everyProject') : (name ?? project),
    paths: paths.join(', '),
    cards: governs.join(', '),
  });
  return (
    <Facts>
      {writtenFields.map(
        (field) =>
          rule[field] && (
            <Fact key={field} name={fieldName(field)}>
              {field === 'check' ? <ExactText>{rule[field]}</ExactText> : <Isolated>{rule[field]}</Isolated>}
            </Fact>
          ),
      )}
      {replaces.length > 0 && <Fact name={t('cards.outgoing.replaces')}>{replaces.join(', ')}</Fact>}
      {confidential && <Fact name={t('cards.confidential')}>{t('harvest.hidden')}</Fact>}
      <Fact name={t('harvest.appliesTo')}>{reach}</Fact>
    </Facts>
  );
}

export function AcceptRules({ rules, onDone }: Props): ReactNode {
  const { t } = useTranslation();
  const close = useCloseDialog();
  const procedures =
    useRead('node.list', { type: 'procedure', status: 'active', limit: limits.pageItems }).data?.items ?? [];
  const [verification, setVerification] = useState('');
  const [procedure, setProcedure] = useState('');
  const [always, setAlways] = useState(false);
  const unverified = rules.filter((rule) => !rule.verification?.trim()).length;
  const asChosen = (rule: ProposedRule): ProposedRule => ({
    ...rule,
    always: always || rule.always,
    governs: [...(rule.governs ?? []), ...(procedure ? [procedure] : [])],
  });
  const canWiden = always || rules.some((rule) => reachOf(asChosen(rule)) !== 'all');

  async function accept(): Promise<void> {
    await call('rule.accept', {
      ids: rules.map(({ id }) => id),
      shown: rules.flatMap(({ digest }) => digest ?? []),
      verification: verification || undefined,
      procedure: procedure || undefined,
      always: always || undefined,
    });
    close();
    onDone();
  }

  return (
    <Dialog
      title={t('harvest.accepting', { count: rules.length })}
      description={t('harvest.reach')}
      size="large"
    >
      <Form
        submitLabel={t('harvest.accept')}
        onSubmit={accept}
        secondary={<CloseButton />}
        focusesSubmit={unverified === 0}
      >
        <Statements rules={rules}>{(rule) => <InForce rule={asChosen(rule)} />}</Statements>
        {unverified > 0 && (
          <Field
            label={t('cards.field.verification')}
            description={t('harvest.forUnverified', { count: unverified })}
            isRequired
            autoFocus
            value={verification}
            onChange={setVerification}
          />
        )}
        <Select
          label={t('harvest.procedure')}
          value={procedure}
          options={[
            { value: '', label: '—' },
            ...procedures.map(({ id, title }) => ({ value: id, label: title })),
          ]}
          onChange={setProcedure}
        />
        {canWiden && (
          <Checkbox isSelected={always} onChange={setAlways}>
            {t('harvest.always')}
          </Checkbox>
        )}
      </Form>
    </Dialog>
  );
}

export function RejectRules({ rules, onDone }: Props): ReactNode {
  const { t } = useTranslation();
  const close = useCloseDialog();

  async function reject(): Promise<void> {
    await call('rule.reject', { ids: rules.map(({ id }) => id) });
    close();
    onDone();
  }

  return (
    <Dialog
      title={t('harvest.rejecting', { count: rules.length })}
      description={t('harvest.rejectingText')}
      size="large"
    >
      <Form submitLabel={t('harvest.reject')} onSubmit={reject} secondary={<CloseButton />} focusesSubmit>
        <Statements rules={rules} />
      </Form>
    </Dialog>
  );
}
