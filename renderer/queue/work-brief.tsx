import { BadgeCheck, CircleCheck, CirclePause, CircleSlash, Hand } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { UnlandedBlocker } from '#renderer/code/code-state.tsx';
import { SessionName } from '#renderer/hosts/watch/session-name.tsx';
import { RelationRow } from '#renderer/loom/cards/relation-row.tsx';
import { call } from '#renderer/transport/call.ts';
import { Button } from '#renderer/ui/button.tsx';
import { showDialog } from '#renderer/ui/dialog.tsx';
import { Checkbox } from '#renderer/ui/fields.tsx';
import { Fact, Facts, Inline, Page, Rows, Section, Stack } from '#renderer/ui/layout.tsx';
import { Markdown, NodeLink } from '#renderer/ui/markdown.tsx';
import { Badge } from '#renderer/ui/marks.tsx';
import { worded } from '#renderer/ui/messages/words.ts';
import { Callout } from '#renderer/ui/states.tsx';
import { Time, useDay, useRelativeTime } from '#renderer/ui/time.tsx';
import { reportFailure } from '#renderer/ui/toast.tsx';
import type { Reply } from '#shared/operations/index.ts';
import { PriorityMark } from './priority.tsx';
import { resume, TransitionDialog } from './transitions.tsx';

export type Work = Reply<'node.get'>;

function Outcome({ work }: { work: Work }): ReactNode {
  const { t } = useTranslation();
  const inReview = work.status === 'review';
  const closedMark = work.cancelled
    ? ({ tone: 'neutral', icon: CircleSlash } as const)
    : ({ tone: 'success', icon: CircleCheck } as const);
  return (
    <Callout {...(inReview ? { tone: 'attention', icon: BadgeCheck } : closedMark)}>
      {inReview && <strong>{t('queue.acceptance.waits')}</strong>}
      <Markdown>{work.result ? worded(work.result, work.resultWording) : t('cards.status.closed')}</Markdown>
      {work.verification && (
        <Facts>
          <Fact name={t('cards.field.verification')}>
            <Markdown>{work.verification}</Markdown>
          </Fact>
        </Facts>
      )}
    </Callout>
  );
}

/** How it ended, or why it is not ready. */
function Standing({ work }: { work: Work }): ReactNode {
  const { t } = useTranslation();
  const relative = useRelativeTime();
  const obstacles = work.whyNot?.flatMap(({ code, node, until }) =>
    code === 'hold' || code === 'claimed' || code === 'closed' || code === 'in_review'
      ? []
      : `- ${t(`queue.obstacle.${code}`, { node: node ?? '', until: until ? relative(until) : '' })}`,
  );
  const lift = resume.applies(work) && (
    <Button onPress={() => showDialog(<TransitionDialog work={work} transition={resume} />)}>
      {t('queue.do.resume')}
    </Button>
  );
  if (work.status === 'closed' || work.status === 'review') return <Outcome work={work} />;
  return (
    <>
      {work.hold && (
        <Callout tone="attention" icon={Hand} action={lift}>
          <strong>{t('queue.waitsFor.hold')}</strong>
          <Markdown>{worded(work.hold.needed, work.hold.neededWording)}</Markdown>
          <Markdown>{worded(work.hold.evidence, work.hold.evidenceWording)}</Markdown>
        </Callout>
      )}
      {obstacles && obstacles.length > 0 && (
        <Callout tone="neutral" icon={CirclePause}>
          <strong>{t('queue.whyNot')}</strong>
          <Markdown>{obstacles.join('\n')}</Markdown>
        </Callout>
      )}
    </>
  );
}

function WorkFacts({ work }: { work: Work }): ReactNode {
  const { t } = useTranslation();
  const relative = useRelativeTime();
  const day = useDay();
  const { lease, paths, due, origin, externalId } = work;
  return (
    <Facts>
      {lease && (
        <Fact name={t('queue.holder')}>
          <SessionName session={lease.session} />
        </Fact>
      )}
      {lease && (
        <Fact name={t('queue.lease')}>
          {t('queue.leaseTimes', { seen: relative(lease.renewedAt), ends: relative(lease.expiresAt) })}
        </Fact>
      )}
      {paths && paths.length > 0 && (
        <Fact name={t('queue.field.paths')}>
          <code>{paths.join('\n')}</code>
        </Fact>
      )}
      {due && <Fact name={t('queue.field.due')}>{day(due)}</Fact>}
      {origin && (
        <Fact name={t('cards.field.origin')}>
          <NodeLink id={origin} />
        </Fact>
      )}
      {externalId && <Fact name={t('queue.importedAs')}>{externalId}</Fact>}
      <Fact name={t('queue.updated')}>
        <Time at={work.updatedAt} /> · <SessionName session={work.author} />
      </Fact>
    </Facts>
  );
}

function Links({ work }: { work: Work }): ReactNode {
  const { t } = useTranslation();
  const nodes = new Map(work.linked.map((node) => [node.id, node]));
  if (work.links.length === 0) return null;
  return (
    <Section title={t('cards.links')}>
      <Rows>
        {work.links.map((link) => {
          const other = nodes.get(link.from === work.id ? link.to : link.from);
          const key = `${link.from} ${link.relation} ${link.to}`;
          return (
            other && (
              <RelationRow key={key} link={link} other={other} isRemovable={link.relation === 'blocked_by'} />
            )
          );
        })}
      </Rows>
    </Section>
  );
}

/** Git is asked about each. */
const blockersAsked = 20;

function UnlandedBlockers({ work: { id, links, linked } }: { work: Work }): ReactNode {
  const blockers = new Set(
    links.flatMap(({ from, relation, to }) => (from === id && relation === 'blocked_by' ? to : [])),
  );
  return linked
    .filter((other) => blockers.has(other.id) && other.status === 'closed')
    .slice(0, blockersAsked)
    .map((blocker) => <UnlandedBlocker key={blocker.id} id={blocker.id} />);
}

export function Brief({ work, onLabel }: { work: Work; onLabel?: (label: string) => void }): ReactNode {
  const { t } = useTranslation();
  const { id, criteria = [] } = work;
  return (
    <Page label={t('queue.tab.brief')}>
      <Stack>
        <Inline>
          <PriorityMark priority={work.priority} />
          {work.labels?.map((label) => (
            <button key={label} type="button" disabled={!onLabel} onClick={() => onLabel?.(label)}>
              <Badge>{label}</Badge>
            </button>
          ))}
        </Inline>
        <Standing work={work} />
        <UnlandedBlockers work={work} />
        <WorkFacts work={work} />
      </Stack>
      {work.body && <Markdown>{work.body}</Markdown>}
      {criteria.length > 0 && (
        <Section title={t('queue.field.criteria')}>
          {criteria.map((criterion, index) => (
            <Checkbox
              key={index}
              isSelected={work.met?.includes(index + 1) ?? false}
              isDisabled={work.status === 'closed'}
              onChange={(met) => reportFailure(call('work.tick', { id, met: [index + 1], undo: !met }))}
            >
              {criterion}
            </Checkbox>
          ))}
        </Section>
      )}
      <Links work={work} />
    </Page>
  );
}
