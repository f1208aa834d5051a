import { Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { usePreview, useWrite } from '#renderer/transport/queries.ts';
import { Button } from '#renderer/ui/button.tsx';
import { CloseButton, Dialog, showDialog, useCloseDialog } from '#renderer/ui/dialog.tsx';
import { inOrder } from '#renderer/ui/direction.ts';
import { Inline, Spacer } from '#renderer/ui/layout.tsx';
import { useNavigation } from '#renderer/ui/navigation.ts';
import { Loaded, Problem } from '#renderer/ui/states.tsx';
import { useViewer } from '../diff/diff.tsx';
import { TakeBackButton } from './restore.tsx';
import { changesNothing, Preview, Rewritten } from './rewriting.tsx';

interface Props {
  work: { id: string; title: string };
}

function UndoDialog({ work: { id, title } }: Props): ReactNode {
  const { t } = useTranslation();
  const { go } = useNavigation();
  const close = useCloseDialog();
  const preview = usePreview('work.undo', { id, dryRun: true });
  const undo = useWrite('work.undo');
  useViewer();

  function showSnapshots(): void {
    close();
    go('snapshots', undefined, { work: id });
  }
  const done = undo.data;
  const frame = { title: t('code.undo.title', { id }), description: inOrder(title), isDismissable: true };
  if (done)
    return (
      <Dialog {...frame}>
        <Rewritten done={done}>{t('code.undo.done')}</Rewritten>
        <Inline>
          <TakeBackButton done={done} />
          <Spacer />
          <CloseButton label="close" autoFocus />
        </Inline>
      </Dialog>
    );
  return (
    <Dialog {...frame} size={preview.error ? 'large' : 'wide'}>
      <Loaded query={preview}>{(reply) => <Preview preview={reply} />}</Loaded>
      <Problem error={undo.error} />
      <Inline>
        {preview.error ? (
          <Button onPress={showSnapshots}>{t('code.snapshots.title')}</Button>
        ) : (
          <p>{t('code.undo.keeps')}</p>
        )}
        <Spacer />
        <CloseButton />
        {preview.data && !changesNothing(preview.data) && (
          <Button
            variant="primary"
            autoFocus
            focusKey="U"
            isPending={undo.isPending}
            onPress={() => undo.mutate({ id })}
          >
            {t('code.undo.submit')}
          </Button>
        )}
      </Inline>
    </Dialog>
  );
}

export function UndoButton({ work }: Props): ReactNode {
  const { t } = useTranslation();
  return (
    <Button variant="quiet" icon={Undo2} shortcut="u" onPress={() => showDialog(<UndoDialog work={work} />)}>
      {t('code.undo.name')}
    </Button>
  );
}
