import { useEffect, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { TopicSelect } from '#renderer/loom/cards/topic-select.tsx';
import { useChoices, amendAddress } from '#renderer/ui/address.ts';
import { Segments, Select } from '#renderer/ui/fields.tsx';
import { Toolbar } from '#renderer/ui/layout.tsx';
import { useNavigation } from '#renderer/ui/navigation.ts';
import type { NodeType } from '#shared/vocabulary.ts';

export interface Filters {
  type: NodeType | '';
  standing: 'current' | 'retired';
  topic: string;
}

const everything: Filters = { type: '', standing: 'current', topic: '' };

const types = ['rule', 'procedure', 'resource', 'person', 'work'] as const;

const standings = ['current', 'retired'] as const;

/** The loom opens on its rules, unless the owner comes for one card, which may be of any type. */
export function useFilters(): [Filters, (filters: Filters) => void] {
  const [{ type, standing, topic }, choose] = useChoices({
    type: ['', 'all', ...types],
    standing: standings,
    topic: '',
  });
  const opening = useNavigation().item ? 'all' : 'rule';
  useEffect(() => {
    if (type === '') amendAddress({ type: opening });
  }, [type, opening]);
  const shown = type || opening;
  return [
    { type: shown === 'all' ? '' : shown, standing, topic },
    (filters) => choose({ ...filters, type: filters.type || 'all' }),
  ];
}

interface Props {
  value: Filters;
  onChange: (filters: Filters) => void;
  query: string;
  project: string | undefined;
}

export function FilterBar({ value, onChange, query, project }: Props): ReactNode {
  const { t } = useTranslation();
  return (
    <Toolbar>
      <Segments
        label={t('cards.ofType')}
        value={value.type || 'all'}
        options={(['all', ...types] as const).map((type) => ({
          value: type,
          label: t(`loom.types.${type}`),
        }))}
        onChange={(type) => onChange({ ...everything, type: type === 'all' ? '' : type })}
      />
      {!query && value.type !== 'work' && (
        <Select
          compact
          label={t('loom.standing')}
          value={value.standing}
          options={standings.map((standing) => ({
            value: standing,
            label: t(`loom.${standing}`),
          }))}
          onChange={(standing) => onChange({ ...value, standing, topic: '' })}
        />
      )}
      {!query && value.type === 'rule' && (
        <TopicSelect
          status={value.standing === 'current' ? 'active' : 'retired'}
          project={project}
          value={value.topic}
          onChange={(topic) => onChange({ ...value, topic })}
        />
      )}
    </Toolbar>
  );
}
