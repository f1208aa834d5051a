import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useRead } from '#renderer/transport/queries.ts';
import { Select } from '#renderer/ui/fields.tsx';
import { limits } from '#shared/limits.ts';

/** The empty value stands for no resource. */
export function ResourceSelect(props: { value: string; onChange: (id: string) => void }): ReactNode {
  const { t } = useTranslation();
  const resources =
    useRead('node.list', { type: 'resource', status: 'active', limit: limits.pageItems }).data?.items ?? [];
  const options = [
    { value: '', label: t('vault.noResource') },
    ...resources.map(({ id, title }) => ({ value: id, label: title })),
  ];
  return <Select label={t('vault.listOn')} options={options} {...props} />;
}
