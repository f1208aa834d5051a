import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useRead } from '#renderer/transport/queries.ts';
import { Select } from '#renderer/ui/fields.tsx';
import { limits } from '#shared/limits.ts';

interface Props {
  status: 'active' | 'proposed' | 'retired';
  project: string | undefined;
  /** Empty for every topic. */
  value: string;
  onChange: (topic: string) => void;
}

export function TopicSelect({ status, project, value, onChange }: Props): ReactNode {
  const { t } = useTranslation();
  const { items = [], next } =
    useRead('rule.topics', { status, project, limit: limits.pageItems }).data ?? {};
  // A topic stays on offer while it is chosen, even after its last rule has gone.
  const topics =
    value === '' || items.some(({ topic }) => topic === value)
      ? items
      : [{ topic: value, count: 0 }, ...items];
  if (topics.length === 0) return null;
  const options = [
    { value: '', label: next ? t('cards.firstTopics', { shown: items.length }) : t('cards.allTopics') },
    ...topics.map(({ topic, count }) => ({ value: topic, label: `${topic} (${count})` })),
  ];
  return (
    <Select compact label={t('cards.field.topic')} value={value} options={options} onChange={onChange} />
  );
}
