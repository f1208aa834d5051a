import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useRead } from '#renderer/transport/queries.ts';
import { useAddress } from '#renderer/ui/address.ts';
import { Select } from '#renderer/ui/fields.tsx';
import { limits } from '#shared/limits.ts';
import type { Project } from '#shared/operations/identity/projects.ts';
import type { Reply } from '#shared/operations/index.ts';

export function useProjectList(): UseQueryResult<Reply<'project.list'>> {
  return useRead('project.list', { limit: limits.pageItems });
}

export function useProjects(): Project[] {
  return useProjectList().data?.items ?? [];
}

/** The project that the screen is filtered to, which is where anything new belongs. */
export function useShownProject(): string | undefined {
  return useAddress().project;
}

interface Props {
  /** Empty for all projects. */
  value: string;
  onChange: (project: string) => void;
  compact?: boolean;
}

export function ProjectSelect(props: Props): ReactNode {
  const { t } = useTranslation();
  const options = useProjects().map(({ id, name }) => ({ value: id, label: name }));
  // A filter over one project has nothing to tell apart.
  if (options.length < (props.compact ? 2 : 1)) return null;
  return (
    <Select
      {...props}
      label={t('projects.project')}
      options={[{ value: '', label: t('projects.all') }, ...options]}
    />
  );
}
