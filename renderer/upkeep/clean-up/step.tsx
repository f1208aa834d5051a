import { ArrowRight, Undo2 } from 'lucide-react';
import { useEffect, useEffectEvent, useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { call } from '#renderer/transport/call.ts';
import { usePages } from '#renderer/transport/queries.ts';
import { Button } from '#renderer/ui/button.tsx';
import { showDialog } from '#renderer/ui/dialog.tsx';
import { useKeys } from '#renderer/ui/keys.ts';
import { Split } from '#renderer/ui/layout.tsx';
import { useNavigation } from '#renderer/ui/navigation.ts';
import { Loaded } from '#renderer/ui/states.tsx';
import { reportFailure } from '#renderer/ui/toast.tsx';
import { VirtualList } from '#renderer/ui/virtual-list.tsx';
import { isUndecided } from '#shared/findings.ts';
import type { Finding, CleanUp, RunStep } from '#shared/operations/upkeep/clean-up.ts';
import { DecideAll } from './decide-all.tsx';
import { FindingDetail } from './finding-detail.tsx';
import { FindingRow } from './finding-row.tsx';
import styles from './wizard.module.css';

interface Props {
  run: CleanUp;
  step: RunStep;
  onNext: () => void;
}

export function Step({ run, step: { kind, undecided }, onNext }: Props): ReactNode {
  const { t } = useTranslation();
  const { item, select } = useNavigation();
  const pages = usePages('gc.findings', { run: run.id, kind });
  const findings = pages.data ?? [];
  const selected = findings.find(({ id }) => id === item);
  /** What was decided on this visit, newest last. */
  const [decided, setDecided] = useState<string[]>([]);

  // In a long step that was left halfway, the first undecided finding may be some pages on.
  const first = findings.find(isUndecided);
  const isSeeking = pages.data === undefined || (undecided > 0 && first === undefined && pages.hasMore);
  useEffect(() => {
    if (isSeeking) pages.loadMore();
  });
  const begin = useEffectEvent(() => select((selected ?? first ?? findings[0])?.id));
  useEffect(() => {
    if (!isSeeking) begin();
  }, [isSeeking]);

  function moveOn({ id }: Finding): void {
    setDecided([...decided, id]);
    const position = findings.findIndex((finding) => finding.id === id);
    select([...findings.slice(position + 1), ...findings.slice(0, position)].find(isUndecided)?.id ?? id);
  }
  async function undo(id: string): Promise<void> {
    await call('gc.undo', { id });
    setDecided((ids) => ids.filter((each) => each !== id));
    select(id);
  }
  const undoable = selected?.state === 'applied' || selected?.state === 'kept' ? selected.id : decided.at(-1);
  const undoLast = undoable === undefined ? undefined : (): void => reportFailure(undo(undoable));
  useKeys({ z: undoLast });

  const detail = selected && (
    <FindingDetail key={selected.id} finding={selected} onDecided={moveOn} onUndo={undoLast} />
  );
  return (
    <>
      <div className={styles.heading}>
        <p>{t(`cleanUp.about.${kind}`)}</p>
        {undoLast && undoable !== item && (
          <Button variant="quiet" icon={Undo2} onPress={undoLast}>
            {t('cleanUp.undoLast')}
          </Button>
        )}
        {undecided > 1 && run.finishedAt === undefined && kind !== 'unreviewed' && (
          <Button onPress={() => showDialog(<DecideAll kind={kind} count={undecided} />)}>
            {t('cleanUp.decideAll', { count: undecided })}
          </Button>
        )}
        <Button variant={undecided === 0 ? 'primary' : 'plain'} icon={ArrowRight} onPress={onNext}>
          {t('cleanUp.next')}
        </Button>
      </div>
      <Split wide detail={detail}>
        <Loaded query={pages}>
          {(items) => (
            <VirtualList
              label={t(`cleanUp.kind.${kind}`)}
              items={items}
              rowHeight={52}
              loadMore={pages.loadMore}
            >
              {(finding) => <FindingRow finding={finding} />}
            </VirtualList>
          )}
        </Loaded>
      </Split>
    </>
  );
}
