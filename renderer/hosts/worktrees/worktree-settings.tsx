import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { CodeBadge } from '#renderer/code/code-state.tsx';
import { SetUpField } from '#renderer/hosts/launches/host-fields.tsx';
import { call } from '#renderer/transport/call.ts';
import { useAct, usePages, useRead } from '#renderer/transport/queries.ts';
import { Button } from '#renderer/ui/button.tsx';
import { CloseButton, confirm, Dialog, showDialog, useCloseDialog } from '#renderer/ui/dialog.tsx';
import { ExactText } from '#renderer/ui/exact-text.tsx';
import { Form } from '#renderer/ui/form.tsx';
import { NodeLink } from '#renderer/ui/markdown.tsx';
import { Badge, Faint, Isolated } from '#renderer/ui/marks.tsx';
import { Setting, Settings } from '#renderer/ui/setting.tsx';
import { Loaded } from '#renderer/ui/states.tsx';
import { reportFailure } from '#renderer/ui/toast.tsx';
import type { LaunchWorktree } from '#shared/operations/hosts/worktrees.ts';

const megabyte = 1024 * 1024;
/** Each is measured on the disk. */
const limit = 20;

function SetUpDialog({ project, present }: { project: string; present: string }): ReactNode {
  const { t } = useTranslation();
  const close = useCloseDialog();
  const [setUp, setSetUp] = useState(present);
  return (
    <Dialog title={t('launches.setUp.changeLabel')}>
      <Form
        submitLabel={t('launches.setUp.save')}
        onSubmit={() => call('launch.configure', { project, setUp }).then(close)}
        secondary={<CloseButton />}
      >
        <SetUpField autoFocus value={setUp} onChange={setSetUp} />
      </Form>
    </Dialog>
  );
}

export function SetUpSetting({ project }: { project: string }): ReactNode {
  const { t } = useTranslation();
  const { data } = useRead('launch.options', { project });
  if (!data) return null;
  const { setUp = '' } = data;
  return (
    <Setting
      title={t('launches.setUp.name')}
      text={setUp ? <ExactText>{setUp}</ExactText> : t('launches.setUp.none')}
    >
      <Button
        aria-label={t('launches.setUp.changeLabel')}
        onPress={() => showDialog(<SetUpDialog project={project} present={setUp} />)}
      >
        {t('launches.setUp.change')}
      </Button>
    </Setting>
  );
}

function Worktree({ work, folder, branch, bytes, code, inUse }: LaunchWorktree): ReactNode {
  const { t } = useTranslation();
  const discarding = useAct(async () => {
    const title = t('worktrees.question', { id: work.id });
    if (await confirm({ title, text: t('worktrees.loss', { branch }), yes: t('worktrees.discard') }))
      await call('worktree.discard', { work: work.id });
  });
  return (
    <Setting
      title={
        <>
          <NodeLink id={work.id} /> <Isolated>{work.title}</Isolated>
        </>
      }
      text={<Isolated>{folder}</Isolated>}
    >
      {inUse ? <Badge tone="accent">{t('worktrees.inUse')}</Badge> : <CodeBadge code={code} />}
      <Faint>
        {bytes === undefined ? t('worktrees.gone') : t('worktrees.size', { size: bytes / megabyte })}
      </Faint>
      <Button
        aria-label={t('worktrees.discardLabel', { id: work.id })}
        isDisabled={inUse}
        isPending={discarding.isPending}
        onPress={() => reportFailure(discarding.mutateAsync())}
      >
        {t('worktrees.discard')}
      </Button>
    </Setting>
  );
}

export function WorktreeSettings(): ReactNode {
  const { t } = useTranslation();
  const worktrees = usePages('worktree.list', { limit });
  return (
    <Loaded query={worktrees}>
      {(items) => (
        <>
          <Settings>
            {items.length === 0 && <Setting title={t('worktrees.empty')} text={t('worktrees.emptyText')} />}
            {items.map((worktree) => (
              <Worktree key={worktree.work.id} {...worktree} />
            ))}
          </Settings>
          {worktrees.hasMore && <Button onPress={worktrees.loadMore}>{t('ui.showMore')}</Button>}
        </>
      )}
    </Loaded>
  );
}
