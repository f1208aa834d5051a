import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useRead } from '#renderer/transport/queries.ts';
import { Page, Section } from '#renderer/ui/layout.tsx';
import { Clipped, Faint } from '#renderer/ui/marks.tsx';
import { Loaded } from '#renderer/ui/states.tsx';
import { totalOf, type Shares } from '#shared/shares.ts';
import type { NodeType } from '#shared/vocabulary.ts';
import styles from './authorship.module.css';
import { SharesBar, useTextScale } from './shares.tsx';

interface Props {
  title: string;
  parts: (Shares & { name: string })[];
  nameOf?: (name: string) => string;
}

function Breakdown({ title, parts, nameOf = String }: Props): ReactNode {
  const { t } = useTranslation();
  const scale = useTextScale();
  if (parts.length === 0) return null;
  return (
    <Section title={title} aside={<Faint>{t('authorship.sizeAndUnread')}</Faint>}>
      <ul className={styles.parts}>
        {parts.map((part, index) => (
          <li key={index}>
            <Clipped>{nameOf(part.name)}</Clipped>
            <SharesBar scale={scale} shares={part} />
            <Faint>{t('authorship.size', { value: totalOf(part) })}</Faint>
            <span>{t('authorship.wholePercent', { share: part.aiUnreviewed / totalOf(part) })}</span>
          </li>
        ))}
      </ul>
    </Section>
  );
}

export function Breakdowns(): ReactNode {
  const { t } = useTranslation();
  return (
    <Loaded query={useRead('authorship.breakdown', {})}>
      {({ types, projects, agents }) =>
        types.length > 0 && (
          <div className={styles.breakdowns}>
            <Page label={t('authorship.breakdowns')}>
              <Breakdown
                title={t('authorship.byType')}
                parts={types}
                nameOf={(type) => t(`cards.type.${type as NodeType}`)}
              />
              <Breakdown
                title={t('authorship.byProject')}
                parts={projects}
                nameOf={(name) => name || t('authorship.everyProject')}
              />
              <Breakdown title={t('authorship.byAgent')} parts={agents} />
            </Page>
          </div>
        )
      }
    </Loaded>
  );
}
