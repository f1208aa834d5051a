import { Bot, Network } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { RunBadge, RunFacts, RunRow } from '#renderer/hosts/autopilot/run.tsx';
import { statusTones } from '#renderer/hosts/launches/launch-marks.tsx';
import { showAgent } from '#renderer/hosts/launches/places.ts';
import { usePages, useRead } from '#renderer/transport/queries.ts';
import { useAddress } from '#renderer/ui/address.ts';
import { Button } from '#renderer/ui/button.tsx';
import { inOrder } from '#renderer/ui/direction.ts';
import { FoldedMarkdown } from '#renderer/ui/folded-markdown.tsx';
import { Footer, Page, Rows, ScreenFrame, Spacer, Split, Title } from '#renderer/ui/layout.tsx';
import { NodeLink } from '#renderer/ui/markdown.tsx';
import { Badge } from '#renderer/ui/marks.tsx';
import { worded } from '#renderer/ui/messages/words.ts';
import { useNavigation } from '#renderer/ui/navigation.ts';
import type { Screen } from '#renderer/ui/screen.ts';
import { Callout, Empty, Loaded, Progress } from '#renderer/ui/states.tsx';
import type { Launch } from '#shared/operations/hosts/launches.ts';
import { useLanding } from '../landing/landing-status.tsx';
import { WorkDetail } from '../work-detail.tsx';
import { CommentForm, PlanButtons, type Planned } from './deciding.tsx';
import { Parts } from './parts.tsx';
import { PlanLanding } from './plan-landing.tsx';
import styles from './plans.module.css';

function Planner({ planner: { work, status, reason, reasonWording } }: { planner: Launch }): ReactNode {
  const { t } = useTranslation();
  const navigation = useNavigation();
  const watch = <Button onPress={() => showAgent(navigation, work)}>{t('launches.transcript')}</Button>;
  return (
    <Callout tone={statusTones[status]} icon={Bot} role="status" action={watch}>
      {reason ? inOrder(worded(reason, reasonWording)) : t('plans.drafting')}
    </Callout>
  );
}

function Outcome({ work: { id, closedAt }, plan: { parts } }: Planned): ReactNode {
  const { t } = useTranslation();
  const { go } = useNavigation();
  const joined = parts.filter((part) => part.joined);
  const landing = useLanding(id, closedAt);
  const isAllLanded = closedAt !== undefined && landing?.kind === 'land' && landing.status === 'done';
  return (
    <PlanLanding id={id} isOffered={joined.length > 0 && !isAllLanded}>
      <Button onPress={() => go('review', joined[0]?.id)}>{t('plans.review')}</Button>
    </PlanLanding>
  );
}

function Lead(planned: Planned): ReactNode {
  const { t } = useTranslation();
  const { work, plan, run, planner } = planned;
  const total = plan.parts.length;
  const done = plan.parts.filter(({ status, joined }) => (run ? joined : status === 'closed')).length;
  const isPlanning = planner && planner.status !== 'finished' && plan.state !== 'approved';
  return (
    <div className={styles.lead}>
      <Title>{work.title}</Title>
      {work.body && <FoldedMarkdown>{work.body}</FoldedMarkdown>}
      {isPlanning && <Planner planner={planner} />}
      {total === 0 && !isPlanning && <p>{t('plans.noParts')}</p>}
      {total > 0 && plan.state !== 'draft' && (
        <Progress label={t('plans.progress', { done, total })} done={done} total={total} />
      )}
      {run && <RunFacts run={run} />}
      {run && <Outcome {...planned} />}
    </div>
  );
}

function Plan({ id }: { id: string }): ReactNode {
  const { t } = useTranslation();
  const { item } = useNavigation();
  const node = useRead('node.get', { id, withLinks: false });
  const tree = useRead('plan.get', { id });
  const runs = useRead('autopilot.list', { under: id, limit: 1 });
  const launches = useRead('launch.list', { work: id });
  const queries = [node, tree, runs, launches];
  const planned: Planned | undefined = node.data &&
    tree.data &&
    runs.data &&
    launches.data && {
      work: node.data,
      plan: tree.data,
      run: runs.data.items[0],
      planner: launches.data.items.find(({ role }) => role === 'planner'),
    };
  const all = {
    data: planned,
    error: queries.find(({ error }) => error)?.error ?? null,
    refetch: () => queries.map((query) => query.refetch()),
  };
  const tools = planned && (
    <>
      <NodeLink id={id} />
      {planned.plan.parts.length > 0 && (
        <Badge tone={planned.plan.state === 'approved' ? 'neutral' : 'attention'}>
          {t(`plans.state.${planned.plan.state}`)}
        </Badge>
      )}
      {planned.run && <RunBadge run={planned.run} />}
      <Spacer />
      <PlanButtons {...planned} />
    </>
  );
  return (
    <ScreenFrame title={t('plans.title')} tools={tools}>
      <Split detail={item && <WorkDetail key={item} id={item} />}>
        <Loaded query={all}>
          {(data) => (
            <>
              <Parts id={id} plan={data.plan}>
                <Lead {...data} />
              </Parts>
              {data.plan.state === 'draft' && (
                <Footer>
                  <CommentForm {...data} />
                </Footer>
              )}
            </>
          )}
        </Loaded>
      </Split>
    </ScreenFrame>
  );
}

function Runs(): ReactNode {
  const { t } = useTranslation();
  const runs = usePages('autopilot.list', { limit: 20 });
  return (
    <ScreenFrame title={t('plans.title')}>
      <Loaded query={runs}>
        {(items) =>
          items.length === 0 ? (
            <Empty icon={Network} title={t('plans.empty')} text={t('plans.emptyText')} />
          ) : (
            <Page label={t('autopilot.title')}>
              <Rows>
                {items.map((run) => (
                  <RunRow key={run.id} run={run} />
                ))}
              </Rows>
              {runs.hasMore && <Button onPress={runs.loadMore}>{t('ui.showMore')}</Button>}
            </Page>
          )
        }
      </Loaded>
    </ScreenFrame>
  );
}

function PlanScreen(): ReactNode {
  const { plan } = useAddress();
  return plan ? <Plan key={plan} id={plan} /> : <Runs />;
}

export const planScreen: Screen = {
  id: 'plan',
  title: 'plans.title',
  icon: Network,
  key: 'o',
  View: PlanScreen,
  under: 'queue',
  keys: [{ keys: ['⇧L'], label: 'plans.land' }],
};
