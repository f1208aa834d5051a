import { CircleHelp, Coins } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { ProjectSelect } from '#renderer/identity/projects/project-select.tsx';
import { useRead } from '#renderer/transport/queries.ts';
import { useChoices } from '#renderer/ui/address.ts';
import { Button } from '#renderer/ui/button.tsx';
import { showDialog } from '#renderer/ui/dialog.tsx';
import { Segments, Select } from '#renderer/ui/fields.tsx';
import { Page, ScreenFrame } from '#renderer/ui/layout.tsx';
import { NodeLink } from '#renderer/ui/markdown.tsx';
import { Isolated } from '#renderer/ui/marks.tsx';
import { Callout, Empty, Loaded } from '#renderer/ui/states.tsx';
import { hostTitleOf } from '#shared/hosts.ts';
import { costGroupings, type CostGrouping } from '#shared/vocabulary.ts';
import { DayChart, scaleOf, useDayName, type Costs } from './chart.tsx';
import { isSpent, useCostText } from './cost.tsx';
import styles from './costs.module.css';
import { PriceDialog } from './price-dialog.tsx';

const periods = ['30', '7', '90', '365'] as const;

function Name({ by, item: { id, title } }: { by: CostGrouping; item: Costs['items'][number] }): ReactNode {
  const { t } = useTranslation();
  const dayName = useDayName();
  if (by === 'day') return dayName(id);
  if (by === 'host') return hostTitleOf(id) ?? id;
  if (id === '') return t(by === 'plan' ? 'costs.noPlan' : 'costs.noWork');
  return (
    <>
      <NodeLink id={id} /> <Isolated>{title}</Isolated>
    </>
  );
}

function CostTable({ by, costs }: { by: CostGrouping; costs: Costs }): ReactNode {
  const { t } = useTranslation();
  const costText = useCostText();
  const lengthOf = scaleOf(costs);
  const items = by === 'day' ? costs.items.filter(isSpent).toReversed() : costs.items;
  return (
    <table className={styles.table} aria-label={t(`costs.grouping.${by}`)}>
      <tbody>
        {items.map((item) => (
          <tr key={item.id}>
            <th scope="row">
              <Name by={by} item={item} />
            </th>
            <td aria-hidden>
              <div className={styles.bar} style={{ width: lengthOf(item) }} />
            </td>
            <td>{costText(item)}</td>
          </tr>
        ))}
      </tbody>
      <tfoot>
        <tr>
          <th scope="row" colSpan={2}>
            {t('costs.total')}
          </th>
          <td>{costText(costs.total)}</td>
        </tr>
      </tfoot>
    </table>
  );
}

export function CostsView(): ReactNode {
  const { t } = useTranslation();
  const [{ by, days, project }, choose] = useChoices({ by: costGroupings, days: periods, project: '' });
  const scope = { days: Number(days), project: project || undefined };
  const daily = useRead('cost.list', scope).data;
  const grouped = useRead('cost.list', { ...scope, by });
  const tools = (
    <>
      <Segments
        label={t('costs.by')}
        value={by}
        options={costGroupings.map((value) => ({ value, label: t(`costs.grouping.${value}`) }))}
        onChange={(chosen) => choose({ by: chosen })}
      />
      <Select
        compact
        label={t('costs.period')}
        value={days}
        options={periods
          .toSorted((a, b) => Number(a) - Number(b))
          .map((value) => ({ value, label: t('costs.lastDays', { days: value }) }))}
        onChange={(chosen) => choose({ days: chosen })}
      />
      <ProjectSelect compact value={project} onChange={(chosen) => choose({ project: chosen })} />
    </>
  );
  return (
    <ScreenFrame title={t('costs.title')} tools={tools}>
      <Loaded query={grouped}>
        {(costs) =>
          !isSpent(costs.total) ? (
            <Empty icon={Coins} title={t('costs.empty')} text={t('costs.emptyText')} />
          ) : (
            <Page label={t('costs.title')} wide>
              {costs.unpriced.length > 0 && (
                <Callout
                  tone="attention"
                  icon={CircleHelp}
                  action={
                    <Button onPress={() => showDialog(<PriceDialog models={costs.unpriced} />)}>
                      {t('costs.price.title')}…
                    </Button>
                  }
                >
                  {t('costs.unpriced', { models: costs.unpriced })}
                </Callout>
              )}
              {daily && <DayChart costs={daily} />}
              <CostTable by={by} costs={costs} />
            </Page>
          )
        }
      </Loaded>
    </ScreenFrame>
  );
}
