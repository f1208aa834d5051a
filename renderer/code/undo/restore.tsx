import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { usePreview, useWrite } from '#renderer/transport/queries.ts';
import { Button } from '#renderer/ui/button.tsx';
import { CloseButton, Dialog, showDialog, useCloseDialog } from '#renderer/ui/dialog.tsx';
import { Inline, Spacer } from '#renderer/ui/layout.tsx';
import { Loaded, Problem } from '#renderer/ui/states.tsx';
import type { Rewriting } from '#shared/operations/code/snapshots.ts';
import { useViewer } from '../diff/diff.tsx';
import type { Ticks } from '../diff/model.ts';
import { changesNothing, Preview, Rewritten } from './rewriting.tsx';

/** Opens the way back from an undo or a restore: its own files, as they were just before it. */
export function TakeBackButton({ done: { snapshot, files } }: { done: Rewriting }): ReactNode {
  const { t } = useTranslation();
  const close = useCloseDialog();
  if (snapshot === undefined) return null;
  function open(id: string): void {
    close();
    showDialog(<RestoreDialog id={id} only={files} />);
  }
  return <Button onPress={() => open(snapshot)}>{t('code.takeBack')}…</Button>;
}

interface Restoring {
  body: ReactNode;
  footer: (secondary?: ReactNode) => ReactNode;
}

/** The preview of a restore and its buttons, for a pane or a dialog. Every file starts ticked, or `only` these. */
export function useRestoring(id: string, only?: string[]): Restoring {
  const { t } = useTranslation();
  const preview = usePreview('snapshot.restore', { id, dryRun: true });
  const restore = useWrite('snapshot.restore');
  const [chosen, setChosen] = useState(only && new Set(only));
  useViewer();

  const all = preview.data?.files ?? [];
  const ticked = all.filter((path) => chosen?.has(path) ?? true);
  const isWhole = ticked.length === all.length;
  const ticks: Ticks = {
    label: t('code.restore.name'),
    isTicked: ({ path }) => chosen?.has(path) ?? true,
    onTick({ path, from = path }, isTicked) {
      const others = ticked.filter((each) => each !== path && each !== from);
      setChosen(new Set(isTicked ? [...others, path, from] : others));
    },
  };
  const paths = isWhole ? undefined : ticked;

  const done = restore.data;
  if (done)
    return {
      body: <Rewritten done={done}>{t('code.restore.done', { count: done.files.length })}</Rewritten>,
      footer: (secondary) => (
        <Inline>
          <TakeBackButton done={done} />
          <Spacer />
          {secondary}
        </Inline>
      ),
    };
  return {
    body: <Loaded query={preview}>{(reply) => <Preview preview={reply} ticks={ticks} />}</Loaded>,
    footer: (secondary) => (
      <>
        <Problem error={restore.error} />
        <Inline>
          {all.length > 1 && (
            <Button variant="quiet" onPress={() => setChosen(new Set(isWhole ? [] : all))}>
              {t(isWhole ? 'code.restore.untickAll' : 'code.restore.tickAll')}
            </Button>
          )}
          <Spacer />
          {secondary}
          <Button
            variant="primary"
            focusKey="R"
            isDisabled={!preview.data || changesNothing(preview.data) || paths?.length === 0}
            isPending={restore.isPending}
            onPress={() => restore.mutate({ id, paths })}
          >
            {isWhole
              ? t('code.restore.all')
              : t('code.restore.some', { ticked: ticked.length, total: all.length })}
          </Button>
        </Inline>
      </>
    ),
  };
}

export function RestoreDialog({ id, only }: { id: string; only?: string[] }): ReactNode {
  const { t } = useTranslation();
  const { body, footer } = useRestoring(id, only);
  return (
    <Dialog title={t('code.takeBack')} description={t('code.restore.from', { id })} size="wide" isDismissable>
      {body}
      {footer(<CloseButton label="close" />)}
    </Dialog>
  );
}
