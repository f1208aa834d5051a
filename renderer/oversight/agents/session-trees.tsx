import { CornerDownRight, Network, Terminal } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { SessionName } from '#renderer/hosts/watch/session-name.tsx';
import { NamedLink } from '#renderer/loom/cards/card-marks.tsx';
import { usePages } from '#renderer/transport/queries.ts';
import { ExactText } from '#renderer/ui/exact-text.tsx';
import { DetailPane, Fact, Facts, Section, Split } from '#renderer/ui/layout.tsx';
import { NodeLink } from '#renderer/ui/markdown.tsx';
import { Badge, Clipped, Faint, ToneIcon } from '#renderer/ui/marks.tsx';
import { useNavigation } from '#renderer/ui/navigation.ts';
import { Empty, Loaded } from '#renderer/ui/states.tsx';
import { Time, useRelativeTime } from '#renderer/ui/time.tsx';
import { TwoLines, VirtualList } from '#renderer/ui/virtual-list.tsx';
import type { SessionInTree } from '#shared/operations/oversight/agents.ts';
import { Spending } from './spending.tsx';

interface Props {
  session: SessionInTree;
}

const indent = 16;

function Marks({ session: { state, tainted } }: Props): ReactNode {
  const { t } = useTranslation();
  return (
    <>
      {tainted && <Badge tone="attention">{t('agents.tainted')}</Badge>}
      {state !== 'active' && <Badge>{t(`agents.${state}`)}</Badge>}
    </>
  );
}

function SessionRow({ session }: Props): ReactNode {
  const { t } = useTranslation();
  const relative = useRelativeTime();
  const { id, agent, depth, work, startedAt } = session;
  return (
    <>
      {depth > 0 && <span style={{ flex: `0 0 ${depth * indent}px` }} />}
      <ToneIcon tone={work ? 'accent' : 'neutral'} icon={depth === 0 ? Terminal : CornerDownRight} />
      <TwoLines
        first={
          <>
            <Clipped>
              {depth === 0 ? <SessionName session={id} /> : id.slice(id.lastIndexOf('/') + 1)}
            </Clipped>
            <Marks session={session} />
          </>
        }
        second={
          <>
            <Clipped>{[agent, work].filter(Boolean).join(' · ')}</Clipped>
            <Faint>{t('agents.startedWhen', { when: relative(startedAt) })}</Faint>
          </>
        }
      />
    </>
  );
}

function SessionDetail({ session }: Props): ReactNode {
  const { t } = useTranslation();
  const { id, agent, person, work, paths, secrets, cleared, startedAt, expiresAt, limit, spent } = session;
  return (
    <DetailPane
      label={id}
      bar={
        <>
          <Clipped>
            <SessionName session={id} />
          </Clipped>
          <Marks session={session} />
        </>
      }
    >
      <Facts>
        <Fact name={t('agents.responsible')}>
          <NamedLink id={person} />
        </Fact>
        <Fact name={t('agents.agent')}>{agent}</Fact>
        <Fact name={t('agents.holds')}>{work ? <NodeLink id={work} /> : t('agents.nothing')}</Fact>
        <Fact name={t('agents.mayWrite')}>
          {paths.length === 0 && t('agents.anyPath')}
          {paths.map((globs, index) => (
            <div key={globs.join()}>
              {index > 0 && `${t('agents.within')} `}
              {globs.length === 0 ? t('agents.nothing') : <ExactText>{globs.join('  ')}</ExactText>}
            </div>
          ))}
        </Fact>
        <Fact name={t('agents.secrets')}>
          {secrets ? secrets.join(', ') || t('agents.nothing') : t('agents.anySecret')}
        </Fact>
        <Fact name={t('agents.clearance')}>{t(cleared ? 'agents.cleared' : 'agents.notCleared')}</Fact>
        <Fact name={t('agents.started')}>
          <Time at={startedAt} />
        </Fact>
        {expiresAt && (
          <Fact name={t('approvals.expiry')}>
            <Time at={expiresAt} />
          </Fact>
        )}
      </Facts>
      <Section title={t('agents.spentWithDelegates')}>
        <Spending limit={limit ?? {}} spent={spent} />
      </Section>
    </DetailPane>
  );
}

export function SessionTrees(): ReactNode {
  const { t } = useTranslation();
  const { item } = useNavigation();
  const sessions = usePages('session.list', {});
  const selected = sessions.data?.find(({ id }) => id === item);
  return (
    <Split detail={selected && <SessionDetail session={selected} />}>
      <Loaded query={sessions}>
        {(items) =>
          items.length === 0 ? (
            <Empty
              icon={Network}
              title={t('agents.noSessions')}
              text={t('agents.noSessionsText')}
              command="telar session delegate NAME"
            />
          ) : (
            <VirtualList
              label={t('agents.views.sessions')}
              items={items}
              rowHeight={54}
              loadMore={sessions.loadMore}
            >
              {(session) => <SessionRow session={session} />}
            </VirtualList>
          )
        }
      </Loaded>
    </Split>
  );
}
