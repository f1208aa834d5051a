import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { Chosen } from '#renderer/ui/address.ts';
import { SearchBox, Segments, Select } from '#renderer/ui/fields.tsx';
import type { JournalFilter } from '#shared/operations/kernel/journal.ts';
import { iso } from '#shared/time.ts';
import styles from './journal.module.css';

const actors = ['owner', 'agent', 'telar', 'stranger'] as const;

export const filterOffers = {
  actor: ['', ...actors],
  outcome: ['all', 'refused'],
  session: '',
  work: '',
  operation: '',
  firstDay: '',
  lastDay: '',
} as const;
export type JournalFilters = Chosen<typeof filterOffers>;
export const noFilters: JournalFilters = { ...filterOffers, actor: '', outcome: 'all' };

/** Days are the owner's own, and the last one counts whole. */
export function toInput({
  actor,
  outcome,
  session,
  work,
  operation,
  firstDay,
  lastDay,
}: JournalFilters): JournalFilter {
  const moment = (day: string, time: string): string | undefined => iso(Date.parse(`${day}T${time}`) || null);
  return {
    actor: actor || undefined,
    refused: outcome === 'refused' || undefined,
    session: session.trim() || undefined,
    work: work.trim() || undefined,
    operation: operation.trim() || undefined,
    since: moment(firstDay, '00:00'),
    before: moment(lastDay, '24:00'),
  };
}

export function FilterBar({
  value,
  onChange,
}: {
  value: JournalFilters;
  onChange: (value: JournalFilters) => void;
}): ReactNode {
  const { t } = useTranslation();
  const set = (changes: Partial<JournalFilters>): void => onChange({ ...value, ...changes });
  return (
    <search className={styles.filters}>
      <Segments
        label={t('journal.outcome')}
        value={value.outcome}
        options={[
          { value: 'all', label: t('journal.all') },
          { value: 'refused', label: t('journal.refusals') },
        ]}
        onChange={(outcome) => set({ outcome })}
      />
      <Select<JournalFilters['actor']>
        compact
        label={t('journal.actor')}
        value={value.actor}
        options={[
          { value: '', label: t('journal.anyone') },
          ...actors.map((actor) => ({ value: actor, label: t(`journal.actors.${actor}`) })),
        ]}
        onChange={(actor) => set({ actor })}
      />
      {(['session', 'work', 'operation'] as const).map((name) => (
        <SearchBox
          key={name}
          label={t(`journal.${name}`)}
          value={value[name]}
          onChange={(text) => set({ [name]: text })}
        />
      ))}
      <span className={styles.days}>
        {(['firstDay', 'lastDay'] as const).map((name) => (
          <input
            key={name}
            type="date"
            max="9999-12-31"
            aria-label={t(`journal.${name}`)}
            title={t(`journal.${name}`)}
            value={value[name]}
            onChange={(event) => set({ [name]: event.target.value })}
          />
        ))}
      </span>
    </search>
  );
}
