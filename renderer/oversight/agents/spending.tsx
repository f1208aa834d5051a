import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { Budget, Spent } from '#shared/operations/oversight/budgets.ts';
import { measures, warningShare, type Measure } from '#shared/vocabulary.ts';
import styles from './agents.module.css';

/** No agent acts for nothing. Its host has not said what it used, or its model has no price. */
function isUnknown(measure: Measure, spent: Spent): boolean {
  return (
    (measure === 'tokens' || measure === 'usd') && spent[measure] === 0 && spent.actions + spent.tokens > 0
  );
}

export function Spending({ limit, spent }: { limit: Budget; spent: Spent }): ReactNode {
  const { t } = useTranslation();
  const amount = (measure: Measure, value: number): string =>
    t(`agents.measures.${measure}.amount`, { value });
  return (
    <dl className={styles.wide}>
      {measures.map((measure) => {
        const [used, most] = [spent[measure], limit[measure]];
        const name = t(`agents.measures.${measure}.name`);
        return (
          <div key={measure}>
            <dt>{name}</dt>
            <dd>
              {isUnknown(measure, spent) ? t('agents.unknownSpending') : amount(measure, used)}
              {most !== undefined && (
                <>
                  <small> / {amount(measure, most)}</small>
                  <progress
                    aria-label={name}
                    value={most === 0 ? 1 : used / most}
                    data-tone={used >= most ? 'danger' : used >= warningShare * most ? 'attention' : 'accent'}
                  />
                </>
              )}
            </dd>
          </div>
        );
      })}
    </dl>
  );
}
