import { FileDiff } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Observed } from '#renderer/queue/evidence/evidence.tsx';
import { Button } from '#renderer/ui/button.tsx';
import { Fact, Facts, Inline, LinkRow, Rows } from '#renderer/ui/layout.tsx';
import { Badge, Clipped, Faint } from '#renderer/ui/marks.tsx';
import { useNavigation } from '#renderer/ui/navigation.ts';
import { Time } from '#renderer/ui/time.tsx';
import type { Shipment } from '#shared/operations/oversight/deploys.ts';
import { Commit, shortCommit } from './deploy-marks.tsx';
import styles from './deploys.module.css';

const commitsAtFirst = 5;

function Commits({ commits }: Pick<Shipment, 'commits'>): ReactNode {
  const { t } = useTranslation();
  const rows = commits.map(({ commit, subject }) => (
    <p key={commit} data-wraps>
      <code>{shortCommit(commit)}</code>
      <Clipped>{subject}</Clipped>
    </p>
  ));
  return (
    <div className={styles.commits}>
      {rows.slice(0, commitsAtFirst)}
      {rows.length > commitsAtFirst && (
        <details>
          <summary>{t('deploys.moreCommits', { count: rows.length - commitsAtFirst })}</summary>
          {rows.slice(commitsAtFirst)}
        </details>
      )}
    </div>
  );
}

/** From which commit to which. */
export function Span({ shipment, waits }: { shipment: Shipment; waits: boolean }): ReactNode {
  const { t } = useTranslation();
  const { commit, clean, live, commits, test } = shipment;
  return (
    <Facts>
      <Fact name={t('deploys.commit')}>
        <Inline>
          <Commit commit={commit} clean={clean} />
        </Inline>
      </Fact>
      <Fact name={t(waits ? 'deploys.liveNow' : 'deploys.liveThen')}>
        {live ? (
          <Inline>
            <Commit commit={live.commit} clean={live.clean} />
            <Faint>
              <Time at={live.at} />
            </Faint>
          </Inline>
        ) : (
          t('deploys.firstDeploy')
        )}
      </Fact>
      {commits.length > 0 && (
        <Fact name={t('deploys.commits')}>
          <Commits commits={commits} />
        </Fact>
      )}
      {test && (
        <Fact name={t('deploys.tests')}>
          <Observed observed={test} />
        </Fact>
      )}
    </Facts>
  );
}

export function ShippedWorks({ works }: Pick<Shipment, 'works'>): ReactNode {
  const { t } = useTranslation();
  const { go } = useNavigation();
  return works.map(({ id, title, evidence, tested, unreadFiles }) => (
    <div key={id} className={styles.work}>
      <Rows>
        <LinkRow to={() => go('review', id)}>
          <Faint>{id}</Faint>
          <Clipped>{title}</Clipped>
          {!tested && <Badge tone="attention">{t('deploys.untested')}</Badge>}
          <Badge tone={unreadFiles > 0 ? 'attention' : 'success'}>
            {unreadFiles > 0 ? t('deploys.unread', { count: unreadFiles }) : t('deploys.read')}
          </Badge>
        </LinkRow>
      </Rows>
      {evidence.length > 0 && (
        <div className={styles.evidence}>
          {evidence.map((observed) => (
            <Observed key={observed.command} observed={observed} />
          ))}
        </div>
      )}
    </div>
  ));
}

export function DiffButton({ files, onPress }: Pick<Shipment, 'files'> & { onPress: () => void }): ReactNode {
  const { t } = useTranslation();
  if (files.length === 0) return <p>{t('deploys.noDifference')}</p>;
  return (
    <Inline>
      <Button icon={FileDiff} onPress={onPress}>
        {t('deploys.readDiff')}
      </Button>
      <Faint>{t('deploys.files', { count: files.length })}</Faint>
    </Inline>
  );
}
