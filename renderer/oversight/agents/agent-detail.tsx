import { Pause, Play, ThumbsDown, ThumbsUp, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { call } from '#renderer/transport/call.ts';
import { useRead } from '#renderer/transport/queries.ts';
import { Button } from '#renderer/ui/button.tsx';
import { ExactText } from '#renderer/ui/exact-text.tsx';
import { Segments, Select } from '#renderer/ui/fields.tsx';
import { DetailPane, Inline, LinkRow, Rows, Section, Spacer } from '#renderer/ui/layout.tsx';
import { Badge, Clipped, Faint } from '#renderer/ui/marks.tsx';
import { Loaded } from '#renderer/ui/states.tsx';
import { reportFailure } from '#renderer/ui/toast.tsx';
import { limits } from '#shared/limits.ts';
import type { Reply } from '#shared/operations/index.ts';
import styles from './agents.module.css';
import { levelName, levelNames } from './levels.ts';
import { Scorecard } from './scorecard.tsx';

interface Props {
  agent: Reply<'agent.get'>;
}

function Autonomy({ agent: { id, level, scorecard } }: Props): ReactNode {
  const { t } = useTranslation();
  const name = levelName(level);
  return (
    <Section title={t('agents.autonomy')}>
      <Inline>
        <Segments
          label={t('agents.autonomy')}
          value={name}
          options={levelNames.map((value) => ({ value, label: t(`agents.levels.${value}.name`) }))}
          onChange={(chosen) =>
            reportFailure(call('agent.level', { agent: id, level: levelNames.indexOf(chosen) }))
          }
        />
      </Inline>
      <p className={styles.note}>
        {t(`agents.levels.${name}.text`)}{' '}
        {name === 'standard' && !scorecard.fresh && t('agents.promotionNeeds')}
      </p>
    </Section>
  );
}

function Verdicts({ of }: { of: { work: string } | { deed: number } }): ReactNode {
  const { t } = useTranslation();
  return (['good', 'bad'] as const).map((verdict) => (
    <Button
      key={verdict}
      variant="quiet"
      icon={verdict === 'good' ? ThumbsUp : ThumbsDown}
      aria-label={t(`agents.${verdict}`)}
      onPress={() => reportFailure(call('agent.evaluate', { verdict, ...of }))}
    />
  ));
}

function Deeds({ agent: { deeds } }: Props): ReactNode {
  const { t } = useTranslation();
  if (deeds.length === 0) return null;
  return (
    <Section title={t('agents.deeds')}>
      <Rows>
        {deeds.map(({ id, command, work }) => (
          <LinkRow key={id} to={work} action={<Verdicts of={{ deed: id }} />}>
            <ExactText>{command}</ExactText>
            <Spacer />
            <Faint>{work}</Faint>
          </LinkRow>
        ))}
      </Rows>
    </Section>
  );
}

function SpotChecks({ agent: { toSpotCheck } }: Props): ReactNode {
  const { t } = useTranslation();
  return (
    <Section title={t('agents.toSpotCheck')}>
      {toSpotCheck.length === 0 ? (
        <p className={styles.note}>{t('agents.nothingToCheck')}</p>
      ) : (
        <Rows>
          {toSpotCheck.map(({ id, title }) => (
            <LinkRow key={id} to={id} action={<Verdicts of={{ work: id }} />}>
              <Clipped>{title}</Clipped>
              <Faint>{id}</Faint>
            </LinkRow>
          ))}
        </Rows>
      )}
    </Section>
  );
}

function Trust({ agent: { id: agent, level, trustedOn } }: Props): ReactNode {
  const { t } = useTranslation();
  const resources =
    useRead('node.list', { type: 'resource', status: 'active', limit: limits.pageItems }).data?.items ?? [];
  if (levelName(level) !== 'trusted' && trustedOn.length === 0) return null;
  const others = resources.filter((resource) => !trustedOn.some(({ id }) => id === resource.id));
  const trust = (destination: string, undo?: true): void =>
    reportFailure(call('agent.trust', { agent, destination, undo }));
  return (
    <Section
      title={t('agents.trustedOn')}
      aside={
        <Select
          compact
          label={t('agents.trustOn')}
          value=""
          options={[
            { value: '', label: t('agents.trustOn') },
            ...others.map(({ id, title }) => ({ value: id, label: title })),
          ]}
          onChange={(destination) => trust(destination)}
        />
      }
    >
      {trustedOn.length === 0 ? (
        <p className={styles.note}>{t('agents.trustedNowhere')}</p>
      ) : (
        <Rows>
          {trustedOn.map(({ id, title }) => (
            <LinkRow
              key={id}
              to={id}
              action={
                <Button
                  variant="quiet"
                  icon={X}
                  aria-label={t('approvals.revoke')}
                  onPress={() => trust(id, true)}
                />
              }
            >
              <Clipped>{title}</Clipped>
              <Faint>{id}</Faint>
            </LinkRow>
          ))}
        </Rows>
      )}
    </Section>
  );
}

export function AgentDetail({ id }: { id: string }): ReactNode {
  const { t } = useTranslation();
  return (
    <Loaded query={useRead('agent.get', { agent: id })}>
      {(agent) => (
        <DetailPane
          label={id}
          bar={
            <>
              <Clipped>{id}</Clipped>
              {agent.paused && <Badge tone="danger">{t('agents.paused')}</Badge>}
              <Button
                icon={agent.paused ? Play : Pause}
                onPress={() =>
                  reportFailure(call(agent.paused ? 'agent.resume' : 'agent.pause', { agent: id }))
                }
              >
                {t(agent.paused ? 'agents.resume' : 'agents.pause')}
              </Button>
            </>
          }
        >
          <Scorecard scorecard={agent.scorecard} />
          <Autonomy agent={agent} />
          <Trust agent={agent} />
          <Deeds agent={agent} />
          <SpotChecks agent={agent} />
        </DetailPane>
      )}
    </Loaded>
  );
}
