import { FileDiff, History, Undo2, Users } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { call } from '#renderer/transport/call.ts';
import { useRead } from '#renderer/transport/queries.ts';
import { Button } from '#renderer/ui/button.tsx';
import { showDialog } from '#renderer/ui/dialog.tsx';
import { inOrder } from '#renderer/ui/direction.ts';
import { Page } from '#renderer/ui/layout.tsx';
import { warningsOf } from '#renderer/ui/messages/words.ts';
import { useNavigation } from '#renderer/ui/navigation.ts';
import { Callout, Empty, Loaded } from '#renderer/ui/states.tsx';
import { Warnings } from '#renderer/ui/warnings.tsx';
import type { ChangedFile } from '#shared/operations/code/changes.ts';
import { CodeBadge } from './code-state.tsx';
import { Diff, useViewer } from './diff/diff.tsx';
import { RestoreDialog } from './undo/restore.tsx';
import { UndoButton } from './undo/undo-dialog.tsx';

export function SharedFiles({ files }: { files: ChangedFile[] }): ReactNode {
  const { t } = useTranslation();
  const shared = files.filter(({ sharedWith }) => sharedWith !== undefined);
  if (shared.length === 0) return null;
  const others = [...new Set(shared.flatMap(({ sharedWith = [] }) => sharedWith))].join(', ');
  return (
    <Callout tone="attention" icon={Users}>
      {inOrder(t('code.shared', { count: shared.length, others }))}
    </Callout>
  );
}

/** An undo leaves no changes to show, so this is where it is taken back later. No file starts ticked: others may have changed since. */
export function NoChanges({ id }: { id: string }): ReactNode {
  const { t } = useTranslation();
  const undo = useRead('snapshot.list', { work: id }).data?.items.find(({ reason }) => reason === 'undo');
  if (undo === undefined) return <Empty icon={FileDiff} title={t('code.none')} text={t('code.noneText')} />;
  return (
    <Empty icon={Undo2} title={t('code.undo.was')} text={t('code.undo.wasText')}>
      <Button onPress={() => showDialog(<RestoreDialog id={undo.id} only={[]} />)}>
        {t('code.takeBack')}…
      </Button>
    </Empty>
  );
}

interface Props {
  work: { id: string; title: string };
  /** Whether it says where the code is, which the bar of finished work already does. */
  showsCode: boolean;
}

export function WorkChanges({ work, showsCode }: Props): ReactNode {
  const { t } = useTranslation();
  const { go } = useNavigation();
  const { id } = work;
  const changes = useRead('work.changes', { id });
  const diff = useRead('work.diff', { id });
  useViewer();
  const tools = (
    <>
      {showsCode && <CodeBadge code={changes.data?.code} />}
      <UndoButton work={work} />
      <Button
        variant="quiet"
        icon={History}
        aria-label={t('code.snapshots.title')}
        onPress={() => go('snapshots', undefined, { work: id })}
      />
    </>
  );
  return (
    <Loaded query={changes}>
      {(reply) =>
        reply.files.length === 0 ? (
          <Page label={t('queue.tab.changes')}>
            <Warnings warnings={warningsOf(reply)} />
            {reply.warnings.length === 0 && <NoChanges id={id} />}
          </Page>
        ) : (
          <Loaded query={diff}>
            {({ patch }) => (
              <Diff
                patch={patch}
                facts={reply.files}
                readSides={(path) => call('work.file', { id, path })}
                tools={tools}
                lead={
                  <>
                    <Warnings warnings={warningsOf(reply)} />
                    <SharedFiles files={reply.files} />
                  </>
                }
              />
            )}
          </Loaded>
        )
      }
    </Loaded>
  );
}
