import { BookOpenCheck, FolderPlus, Scale } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { addProjectAction } from '#renderer/identity/projects/project-form.tsx';
import { useProjects, useShownProject } from '#renderer/identity/projects/project-select.tsx';
import { useRead } from '#renderer/transport/queries.ts';
import { Button } from '#renderer/ui/button.tsx';
import { Page, Split } from '#renderer/ui/layout.tsx';
import { Badge, Clipped, Faint } from '#renderer/ui/marks.tsx';
import { useNavigation } from '#renderer/ui/navigation.ts';
import { Empty, Loaded } from '#renderer/ui/states.tsx';
import { TwoLines, VirtualList } from '#renderer/ui/virtual-list.tsx';
import { limits } from '#shared/limits.ts';
import type { UnreadFile } from '#shared/operations/queue/lines.ts';
import styles from '#renderer/loom/authorship/authorship.module.css';
import { FileReader } from './file-reader.tsx';
import { fileOf, itemOf, useCodeTrend, type CodeTrend } from './model.ts';
import { CodeFigures, CodeRatio, CountWarnings, UnreadWarning } from './ratio.tsx';
import { Territory } from './territory.tsx';

function UnreadRow({ file, isAlone }: { file: UnreadFile; isAlone: boolean }): ReactNode {
  const { t } = useTranslation();
  const { project, path, unread, edits, rules } = file;
  const projectName = useProjects().find(({ id }) => id === project)?.name;
  const names = path.split('/');
  const facts = [
    t('lines.unreadLines', { count: unread }),
    t('lines.edits', { count: edits }),
    !isAlone && projectName,
  ];
  return (
    <TwoLines
      first={
        <>
          <Clipped>{names.at(-1)}</Clipped>
          {rules[0] && (
            <span title={rules.map(({ title }) => title).join('\n')}>
              <Badge tone="accent" icon={Scale}>
                {t('lines.rules', { count: rules.length })}
              </Badge>
            </span>
          )}
        </>
      }
      second={<Clipped>{[...facts, names.slice(0, -1).join('/')].filter(Boolean).join(' · ')}</Clipped>}
    />
  );
}

function Counted({ trend, project }: { trend: CodeTrend; project: string | undefined }): ReactNode {
  const { t } = useTranslation();
  const { item, select } = useNavigation();
  const unread = useRead('code.unread', { project, limit: limits.pageItems });
  const files = unread.data?.items.map((file) => ({ ...file, id: itemOf(file) })) ?? [];
  const next = files[files.findIndex(({ id }) => id === item) + 1]?.id;
  return (
    <Split
      slimList
      detail={item && <FileReader key={item} file={fileOf(item)} onRead={() => select(next)} />}
    >
      <div className={styles.columns}>
        <div className={styles.queue}>
          <h2>{t('lines.readNext')}</h2>
          <Loaded query={unread}>
            {({ total }) =>
              total === 0 ? (
                <Empty icon={BookOpenCheck} title={t('lines.empty')} text={t('lines.emptyText')} />
              ) : (
                <>
                  <VirtualList label={t('lines.readNext')} items={files} rowHeight={52}>
                    {(file) => <UnreadRow file={file} isAlone={trend.projects.length === 1} />}
                  </VirtualList>
                  {total > files.length && <Faint>{t('lines.more', { count: total - files.length })}</Faint>}
                </>
              )
            }
          </Loaded>
        </div>
        {!item && (
          <div className={styles.breakdowns}>
            <Page label={t('authorship.breakdowns')}>
              <CountWarnings trend={trend} />
              <Territory trend={trend} />
            </Page>
          </div>
        )}
      </div>
    </Split>
  );
}

export function CodeAuthorship(): ReactNode {
  const { t } = useTranslation();
  const { item } = useNavigation();
  const project = useShownProject();
  return (
    <Loaded query={useCodeTrend(project)}>
      {(trend) =>
        trend.projects.length === 0 ? (
          <Empty icon={FolderPlus} title={t('lines.noProject')} text={t('lines.noProjectText')}>
            <Button onPress={addProjectAction.perform}>{t(addProjectAction.title)}</Button>
          </Empty>
        ) : (
          <div className={styles.screen}>
            {!item && (
              <div className={styles.summary}>
                <UnreadWarning trend={trend} />
                <CodeFigures trend={trend} />
                <CodeRatio trend={trend} />
              </div>
            )}
            {(item || !trend.counting?.total) && <Counted trend={trend} project={project} />}
          </div>
        )
      }
    </Loaded>
  );
}
