import { ArrowRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Inline } from '#renderer/ui/layout.tsx';
import { Badge, Faint, ToneIcon } from '#renderer/ui/marks.tsx';
import { useProjects } from './project-select.tsx';

/** An absent end stands for all projects. */
export function ProjectMove({ from, to }: { from?: string; to?: string }): ReactNode {
  const { t } = useTranslation();
  const projects = useProjects();
  const nameOf = (id?: string): string =>
    id === undefined ? t('projects.all') : (projects.find((project) => project.id === id)?.name ?? id);
  return (
    <Inline>
      <Faint>{t('projects.project')}</Faint>
      <Badge>{nameOf(from)}</Badge>
      <ToneIcon tone="neutral" icon={ArrowRight} />
      <Badge tone="attention">{nameOf(to)}</Badge>
    </Inline>
  );
}
