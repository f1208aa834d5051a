import { GitPullRequestArrow } from 'lucide-react';
import { useEffect, useRef, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { CodeBadge } from '#renderer/code/code-state.tsx';
import { useViewer } from '#renderer/code/diff/diff.tsx';
import { ProjectSelect } from '#renderer/identity/projects/project-select.tsx';
import { call } from '#renderer/transport/call.ts';
import { readAhead, usePages } from '#renderer/transport/queries.ts';
import { useChoices } from '#renderer/ui/address.ts';
import { Button } from '#renderer/ui/button.tsx';
import { confirm } from '#renderer/ui/dialog.tsx';
import { ScreenFrame, Spacer, Split } from '#renderer/ui/layout.tsx';
import { Badge, Clipped } from '#renderer/ui/marks.tsx';
import { useNavigation } from '#renderer/ui/navigation.ts';
import { Empty, Loaded } from '#renderer/ui/states.tsx';
import { Time } from '#renderer/ui/time.tsx';
import { reportFailure } from '#renderer/ui/toast.tsx';
import { TwoLines, VirtualList } from '#renderer/ui/virtual-list.tsx';
import type { Output } from '#shared/operations/index.ts';
import { useLanding } from '../landing/landing-status.tsx';
import { ReviewDetail } from './review-detail.tsx';

type Waiting = Output<'review.list'>['items'][number];

/** The next work is fetched once the owner has stayed this long on one. */
const readAheadMs = 1500;

function WaitingRow({ work: { id, title, finishedAt, round, code } }: { work: Waiting }): ReactNode {
  const { t } = useTranslation();
  const status = useLanding(id, finishedAt)?.status;
  return (
    <TwoLines
      first={<Clipped>{title}</Clipped>}
      second={
        <>
          <Clipped>
            {round > 1 && `${t('review.round', { round })} · `}
            <Time at={finishedAt} />
          </Clipped>
          {status === 'running' || status === 'failed' ? (
            <Badge tone={status === 'failed' ? 'danger' : 'accent'}>{t(`landing.${status}`)}</Badge>
          ) : (
            <CodeBadge code={code} />
          )}
        </>
      }
    />
  );
}

function SkipLanded({ project, count }: { project: string | undefined; count: number }): ReactNode {
  const { t } = useTranslation();
  if (count === 0) return null;
  const title = t('review.skipLanded', { count });
  async function skip(): Promise<void> {
    if (await confirm({ title, text: t('review.skipText'), yes: t('review.skip') }))
      await call('review.skip', { project });
  }
  return (
    <Button variant="quiet" shortcut="X" onPress={() => reportFailure(skip())}>
      {title}
    </Button>
  );
}

/** It opens on the oldest. From then on only the owner moves the selection, so no key lands on other work. */
export function Review(): ReactNode {
  const { t } = useTranslation();
  const { item, select } = useNavigation();
  const [{ project }, choose] = useChoices({ project: '' });
  // With no earlier list in the cache, it never opens on work that has left since.
  const pages = usePages('review.list', { project: project || undefined }, { gcTime: 0 });
  useViewer();

  const hasOpened = useRef(false);
  useEffect(() => {
    if (hasOpened.current || pages.data === undefined) return;
    hasOpened.current = true;
    if (item === undefined) select(pages.data[0]?.id);
  });

  const next = pages.data?.find((_, index, all) => all[index - 1]?.id === item)?.id;
  useEffect(() => {
    if (next === undefined) return undefined;
    const timer = setTimeout(() => {
      for (const operation of ['review.get', 'work.changes', 'work.diff'] as const)
        readAhead(operation, { id: next });
    }, readAheadMs);
    return () => clearTimeout(timer);
  }, [next]);

  const tools = (
    <>
      <ProjectSelect compact value={project} onChange={(chosen) => choose({ project: chosen })} />
      <Spacer />
      <SkipLanded project={project || undefined} count={pages.firstPage?.landedUnread ?? 0} />
    </>
  );
  return (
    <ScreenFrame title={t('review.title')} tools={tools}>
      <Split slimList detail={item && <ReviewDetail key={item} id={item} />}>
        <Loaded query={pages}>
          {(items) =>
            items.length === 0 ? (
              <Empty icon={GitPullRequestArrow} title={t('review.empty')} text={t('review.emptyText')} />
            ) : (
              <VirtualList label={t('review.title')} items={items} rowHeight={58} loadMore={pages.loadMore}>
                {(work) => <WaitingRow work={work} />}
              </VirtualList>
            )
          }
        </Loaded>
      </Split>
    </ScreenFrame>
  );
}
