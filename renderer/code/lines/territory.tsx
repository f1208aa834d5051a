import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useProjects } from '#renderer/identity/projects/project-select.tsx';
import { useRead } from '#renderer/transport/queries.ts';
import { useAddress } from '#renderer/ui/address.ts';
import { Section } from '#renderer/ui/layout.tsx';
import { Faint } from '#renderer/ui/marks.tsx';
import { useNavigation } from '#renderer/ui/navigation.ts';
import { Loaded } from '#renderer/ui/states.tsx';
import { hostTitleOf } from '#shared/hosts.ts';
import { Crumbs, Parts, Tiles, type Crumb, type Part } from './map.tsx';
import { itemOf, type CodeTrend } from './model.ts';

const mostUnreadFirst = (a: Part, b: Part): number => b.aiUnreviewed - a.aiUnreviewed;

function AllProjects({ trend }: { trend: CodeTrend }): ReactNode {
  const { t } = useTranslation();
  const { screen, go } = useNavigation();
  const projects = useProjects();
  const parts = trend.projects
    .map(({ project, ...shares }): Part => ({
      ...shares,
      name: projects.find(({ id }) => id === project)?.name ?? project,
      open: () => go(screen, undefined, { project, folder: undefined }),
    }))
    .sort(mostUnreadFirst);
  return (
    <>
      <Section title={t('lines.map')}>
        <Tiles parts={parts} />
      </Section>
      <Parts title={t('authorship.byProject')} parts={parts} />
    </>
  );
}

function OneProject({ project }: { project: string }): ReactNode {
  const { t } = useTranslation();
  const { screen, go } = useNavigation();
  const { folder } = useAddress();
  const projects = useProjects();
  const map = useRead('code.map', { project, folder });
  const opening = (path?: string) => (): void => go(screen, undefined, { folder: path });
  const crumbs: Crumb[] = [
    { name: projects.find(({ id }) => id === project)?.name ?? project, open: opening() },
    ...(folder?.split('/') ?? []).map((name, depth, names) => ({
      name,
      open: opening(names.slice(0, depth + 1).join('/')),
    })),
  ];
  if (projects.length > 1)
    crumbs.unshift({
      name: t('projects.all'),
      open: () => go(screen, undefined, { project: undefined, folder: undefined }),
    });

  return (
    <Loaded query={map}>
      {({ entries, hosts, more, leftOut }) => {
        const parts = entries.map(({ path, ...entry }): Part => ({
          ...entry,
          name: path.slice(path.lastIndexOf('/') + 1),
          open: entry.kind === 'folder' ? opening(path) : () => go(screen, itemOf({ project, path })),
        }));
        const byHost = hosts.map(({ host, ...shares }): Part => ({
          ...shares,
          human: 0,
          unknown: 0,
          name: hostTitleOf(host) || t('lines.otherHost'),
        }));
        return (
          <>
            <Section title={t('lines.map')} aside={<Crumbs crumbs={crumbs} />}>
              <Tiles parts={parts} />
            </Section>
            <Parts title={t('lines.byFolder')} parts={parts}>
              {more > 0 && <Faint>{t('lines.more', { count: more })}</Faint>}
              {leftOut > 0 && <Faint>{t('lines.leftOut', { count: leftOut })}</Faint>}
            </Parts>
            <Parts title={t('lines.byHost')} parts={byHost} />
          </>
        );
      }}
    </Loaded>
  );
}

/** Where the unread lines are: among the projects, and then down the folders of one. */
export function Territory({ trend }: { trend: CodeTrend }): ReactNode {
  const [only, another] = trend.projects;
  return only && !another ? <OneProject project={only.project} /> : <AllProjects trend={trend} />;
}
