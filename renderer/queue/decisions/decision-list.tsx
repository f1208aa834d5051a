import { Lightbulb, MessageCircleQuestionMark, Signpost } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { TimelineEntry, TimelineList } from '#renderer/loom/cards/timeline.tsx';
import { usePages } from '#renderer/transport/queries.ts';
import { Button } from '#renderer/ui/button.tsx';
import { Page } from '#renderer/ui/layout.tsx';
import { Markdown, NodeLink } from '#renderer/ui/markdown.tsx';
import { Clipped } from '#renderer/ui/marks.tsx';
import { Empty, Loaded } from '#renderer/ui/states.tsx';
import type { Decision } from '#shared/operations/queue/decisions.ts';
import { MakeRule } from './make-rule.tsx';

const icons = { decision: Signpost, answer: MessageCircleQuestionMark, lesson: Lightbulb };

function Entry({ decision }: { decision: Decision }): ReactNode {
  const { t } = useTranslation();
  const { id, kind, text, why, author, at, work, workTitle, rule } = decision;
  const marks = (
    <>
      <NodeLink id={work} />
      <Clipped>{workTitle}</Clipped>
      <MakeRule id={id} rule={rule} />
    </>
  );
  return (
    <TimelineEntry
      icon={icons[kind]}
      title={t(`decisions.kind.${kind}`)}
      author={author}
      at={at}
      marks={marks}
      aside={why}
    >
      <Markdown>{text}</Markdown>
    </TimelineEntry>
  );
}

export function DecisionList({ query, project }: { query: string; project: string | undefined }): ReactNode {
  const { t } = useTranslation();
  const pages = usePages('decision.list', { query: query || undefined, project, limit: 30 });
  return (
    <Loaded query={pages}>
      {(decisions) =>
        decisions.length === 0 ? (
          <Empty icon={Signpost} title={t('decisions.empty')} text={t('decisions.emptyText')} />
        ) : (
          <Page label={t('loom.tab.decisions')}>
            <TimelineList>
              {decisions.map((decision) => (
                <Entry key={decision.id} decision={decision} />
              ))}
            </TimelineList>
            {pages.hasMore && <Button onPress={pages.loadMore}>{t('ui.showMore')}</Button>}
          </Page>
        )
      }
    </Loaded>
  );
}
