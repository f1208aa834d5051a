import { useVirtualizer } from '@tanstack/react-virtual';
import { GitMerge } from 'lucide-react';
import { useMemo, useRef, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { LaunchBadge, useLiveLaunches } from '#renderer/hosts/launches/launch-marks.tsx';
import { showAgent } from '#renderer/hosts/launches/places.ts';
import { NodeIcon } from '#renderer/loom/cards/card-marks.tsx';
import { EditCard } from '#renderer/loom/cards/edit-card.tsx';
import { useRead } from '#renderer/transport/queries.ts';
import { showDialog } from '#renderer/ui/dialog.tsx';
import { FoldedMarkdown } from '#renderer/ui/folded-markdown.tsx';
import { useKeys } from '#renderer/ui/keys.ts';
import { Fact, Facts } from '#renderer/ui/layout.tsx';
import { Badge, Faint, Isolated } from '#renderer/ui/marks.tsx';
import { MoreMenu, type MenuEntry } from '#renderer/ui/menu.tsx';
import { useNavigation } from '#renderer/ui/navigation.ts';
import { reportFailure } from '#renderer/ui/toast.tsx';
import type { LoomNode } from '#shared/cards.ts';
import type { Launch } from '#shared/operations/hosts/launches.ts';
import type { PlanState } from '#shared/operations/queue/plans.ts';
import { OrderDialog, removePart, reorder } from './editing.tsx';
import styles from './plans.module.css';
import { prioritiesToMove, treeOf, type Branch } from './tree.ts';

/** A long chain would leave its last parts no width. */
const deepestIndent = 5;

interface PlanProps {
  id: string;
  plan: PlanState;
}

function PartMenu({ id, plan, branch, card }: PlanProps & { branch: Branch; card: LoomNode }): ReactNode {
  const { t } = useTranslation();
  const { part } = branch;
  const move = (label: string, step: -1 | 1): MenuEntry[] => {
    const priorities = prioritiesToMove(branch, step);
    return priorities ? [{ label, perform: () => reportFailure(reorder(priorities)) }] : [];
  };
  const entries = [
    { label: t('queue.edit'), perform: () => showDialog(<EditCard node={card} />) },
    { label: t('plans.order'), perform: () => showDialog(<OrderDialog plan={id} part={part} />) },
    ...move(t('plans.up'), -1),
    ...move(t('plans.down'), 1),
    { label: t('plans.remove'), perform: () => reportFailure(removePart(part, plan.parts)) },
  ];
  return <MoreMenu label={t('plans.change', { id: part.id })} entries={entries} />;
}

function PartBrief({
  card: { body, criteria = [], paths = [] },
  after,
}: {
  card: Partial<LoomNode>;
  after: string[];
}): ReactNode {
  const { t } = useTranslation();
  return (
    <div className={styles.brief}>
      {body && <FoldedMarkdown>{body}</FoldedMarkdown>}
      <Facts>
        {criteria.length > 0 && <Fact name={t('queue.field.criteria')}>{criteria.join('\n')}</Fact>}
        {paths.length > 0 && (
          <Fact name={t('queue.field.paths')}>
            <code>
              <Isolated>{paths.join(', ')}</Isolated>
            </code>
          </Fact>
        )}
        {after.length > 0 && <Fact name={t('plans.after')}>{after.join('\n')}</Fact>}
      </Facts>
    </div>
  );
}

function Part({ launch, ...props }: PlanProps & { branch: Branch; launch: Launch | undefined }): ReactNode {
  const { t } = useTranslation();
  const navigation = useNavigation();
  const { plan, branch } = props;
  const { part, rails } = branch;
  const card = useRead('node.get', { id: part.id, withLinks: false }).data;
  const isUntouched = part.status === 'pending' || part.status === 'blocked';
  const titleOf = (id: string): string => plan.parts.find((other) => other.id === id)?.title ?? id;
  const open = (): void => (launch ? showAgent(navigation, part.id) : navigation.go('plan', part.id));
  return (
    <div className={styles.branch}>
      {rails.slice(-deepestIndent).map((goesOn, level) => (
        <span key={level} data-goes-on={goesOn} />
      ))}
      <div className={styles.part} aria-current={navigation.item === part.id}>
        <header>
          <NodeIcon card={plan.state === 'draft' ? { type: 'work' } : part} />
          <button type="button" className={styles.title} onClick={open}>
            <Isolated>{part.title}</Isolated>
          </button>
          {launch ? (
            <LaunchBadge launch={launch} />
          ) : (
            card?.hold && <Badge tone="attention">{t('today.onHold')}</Badge>
          )}
          {part.joined && (
            <Badge tone="success" icon={GitMerge}>
              {t('plans.joined')}
            </Badge>
          )}
          {plan.state !== 'draft' && !part.approved && (
            <Badge tone="attention">{t('plans.state.unapproved')}</Badge>
          )}
          <Faint>{part.id}</Faint>
          {card && isUntouched && <PartMenu {...props} card={card} />}
        </header>
        {card && !part.approved && <PartBrief card={card} after={part.after.map(titleOf)} />}
        {part.approved && isUntouched && part.after.length > 1 && (
          <PartBrief card={{}} after={part.after.map(titleOf)} />
        )}
      </div>
    </div>
  );
}

/** A part shows its brief until it is approved, and from then on how far it is. `children` scroll away above them. */
export function Parts({ id, plan, children }: PlanProps & { children: ReactNode }): ReactNode {
  const { t } = useTranslation();
  const { item, select } = useNavigation();
  const launches = useLiveLaunches();
  const scroller = useRef<HTMLElement>(null);
  const tree = useMemo(() => treeOf(id, plan.parts), [id, plan.parts]);
  // oxlint-disable-next-line react/incompatible-library -- the build does not use the React Compiler
  const virtualizer = useVirtualizer({
    count: tree.length + 1,
    getScrollElement: () => scroller.current,
    getItemKey: (index) => tree[index - 1]?.part.id ?? id,
    estimateSize: () => 48,
    overscan: 8,
    paddingEnd: 24,
  });
  function move(step: number): void {
    const place = Math.max(0, tree.findIndex(({ part }) => part.id === item) + step);
    const next = tree[place];
    if (!next) return;
    select(next.part.id);
    virtualizer.scrollToIndex(place + 1);
  }
  useKeys({ j: () => move(1), k: () => move(-1) });
  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- so that it can be scrolled by key
    <section ref={scroller} className={styles.parts} aria-label={t('plans.parts')} tabIndex={0}>
      <div style={{ height: virtualizer.getTotalSize() }}>
        {virtualizer.getVirtualItems().map(({ key, index, start }) => {
          const branch = tree[index - 1];
          const launch = launches.find(({ work }) => work === branch?.part.id);
          return (
            <div key={key} ref={virtualizer.measureElement} data-index={index} style={{ top: start }}>
              {branch ? <Part id={id} plan={plan} branch={branch} launch={launch} /> : children}
            </div>
          );
        })}
      </div>
    </section>
  );
}
