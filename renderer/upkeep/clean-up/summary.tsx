import { CircleCheck, Flag } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { SharesBar, SharesLegend, useTextScale } from '#renderer/loom/authorship/shares.tsx';
import { useLongWrite } from '#renderer/transport/long-write.ts';
import { Button } from '#renderer/ui/button.tsx';
import { Counts } from '#renderer/ui/counts.tsx';
import { Inline, LinkRow, Page, Rows, Section, Stack, Title } from '#renderer/ui/layout.tsx';
import { Clipped, Faint, ToneIcon } from '#renderer/ui/marks.tsx';
import { Problem, Progress } from '#renderer/ui/states.tsx';
import type { Health, CleanUp } from '#shared/operations/upkeep/clean-up.ts';
import { kindIcons } from './kinds.ts';
import styles from './summary.module.css';

const outcomes = ['applied', 'kept', 'resolved', 'undecided'] as const;

export function sumOf({ steps }: CleanUp, outcome: (typeof outcomes)[number]): number {
  return steps.reduce((sum, step) => sum + step[outcome], 0);
}

function findingsIn({ findings }: Health): number {
  return Object.values(findings).reduce((sum, count) => sum + count, 0);
}

/** Until the last scan has been made, what is left is what is undecided. */
function Comparison({ run: { steps, before, after } }: { run: CleanUp }): ReactNode {
  const { t } = useTranslation();
  const rows = steps
    .map(({ kind, undecided }) => ({
      kind,
      was: before.findings[kind] ?? 0,
      is: after ? (after.findings[kind] ?? 0) : undecided,
    }))
    .filter(({ was, is }) => was + is > 0);
  if (rows.length === 0) return null;
  const most = Math.max(...rows.flatMap(({ was, is }) => [was, is]));
  return (
    <table className={styles.comparison}>
      <thead>
        <tr>
          <th colSpan={2}>{t('cleanUp.findings')}</th>
          <th>{t('cleanUp.before')}</th>
          <th>{t(after ? 'cleanUp.after' : 'cleanUp.left')}</th>
        </tr>
      </thead>
      <tbody>
        {rows.map(({ kind, was, is }) => (
          <tr key={kind}>
            <th scope="row">
              <Inline>
                <ToneIcon tone="neutral" icon={kindIcons[kind]} />
                {t(`cleanUp.kind.${kind}`)}
              </Inline>
            </th>
            <td aria-hidden>
              <div className={styles.bars}>
                <span style={{ width: `${(100 * was) / most}%` }} />
                <span style={{ width: `${(100 * is) / most}%` }} />
              </div>
            </td>
            <td>{t('ui.number', { value: was })}</td>
            <td data-clean={is === 0}>{t('ui.number', { value: is })}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Ending({ run }: { run: CleanUp }): ReactNode {
  const { t } = useTranslation();
  const finish = useLongWrite('gc.finish');
  const isClean = outcomes.every((outcome) => sumOf(run, outcome) === 0);
  return (
    <Stack>
      <Title>{t(isClean ? 'cleanUp.nothingFound' : 'cleanUp.soFar')}</Title>
      <p className={styles.remark}>{t('cleanUp.finishText')}</p>
      <Problem error={finish.error} />
      {finish.isPending ? (
        <Progress label={t('cleanUp.scanning')} {...finish.progress} />
      ) : (
        <Inline>
          <Button variant="primary" icon={Flag} onPress={() => finish.mutate({})}>
            {t('cleanUp.finish')}
          </Button>
        </Inline>
      )}
    </Stack>
  );
}

function Result({ before, after }: { before: Health; after: Health }): ReactNode {
  const { t } = useTranslation();
  const left = findingsIn(after);
  return (
    <div className={styles.result}>
      <ToneIcon tone="success" icon={CircleCheck} />
      <Title>{t(left === 0 ? 'cleanUp.clean' : 'cleanUp.finished')}</Title>
      <p className={styles.remark}>
        {t('cleanUp.result', {
          found: findingsIn(before),
          left,
          was: before.liveNodes,
          is: after.liveNodes,
        })}
      </p>
    </div>
  );
}

function Records({ run: { work, followUp } }: { run: CleanUp }): ReactNode {
  const { t } = useTranslation();
  const records = [
    { id: work, text: t('cleanUp.record') },
    { id: followUp, text: t('cleanUp.followUp') },
  ];
  return (
    <Rows>
      {records.map(
        ({ id, text }) =>
          id && (
            <LinkRow key={id} to={id}>
              <Clipped>{text}</Clipped>
              <Faint>{id}</Faint>
            </LinkRow>
          ),
      )}
    </Rows>
  );
}

export function Summary({ run }: { run: CleanUp }): ReactNode {
  const { t } = useTranslation();
  const scale = useTextScale();
  const { before, after } = run;
  const counts = outcomes.map((outcome) => ({
    name: t(`cleanUp.outcome.${outcome}`),
    value: after && outcome === 'undecided' ? findingsIn(after) : sumOf(run, outcome),
  }));
  return (
    <Page label={t('cleanUp.summary')}>
      {after ? <Result before={before} after={after} /> : <Ending run={run} />}
      <Counts counts={counts} />
      <Comparison run={run} />
      {after && (
        <>
          <Section title={t('authorship.ratio')}>
            <div className={styles.shares}>
              <Faint>{t('cleanUp.before')}</Faint>
              <SharesBar scale={scale} shares={before.shares} />
              <Faint>{t('cleanUp.after')}</Faint>
              <SharesBar scale={scale} shares={after.shares} />
              <SharesLegend scale={scale} shares={after.shares} />
            </div>
          </Section>
          <Records run={run} />
        </>
      )}
    </Page>
  );
}
