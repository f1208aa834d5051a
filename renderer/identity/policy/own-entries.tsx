import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Button } from '#renderer/ui/button.tsx';
import { confirm, showDialog } from '#renderer/ui/dialog.tsx';
import { ExactText } from '#renderer/ui/exact-text.tsx';
import { Inline } from '#renderer/ui/layout.tsx';
import { Isolated } from '#renderer/ui/marks.tsx';
import { Setting, Settings } from '#renderer/ui/setting.tsx';
import { reportFailure } from '#renderer/ui/toast.tsx';
import type { DestructiveEntry } from '#shared/commands/destructive.ts';
import type { Policy } from '#shared/operations/identity/policy.ts';
import { changePolicy } from './change.ts';
import { CommandDialog, FileDialog } from './entry-dialogs.tsx';

function RemoveButton({ name, remove }: { name: string; remove: () => Promise<unknown> }): ReactNode {
  const { t } = useTranslation();
  async function ask(): Promise<void> {
    if (await confirm({ title: t('policy.own.removing', { name }), yes: t('policy.own.remove') }))
      await remove();
  }
  return (
    <Button aria-label={t('policy.own.removeNamed', { name })} onPress={() => reportFailure(ask())}>
      {t('policy.own.remove')}…
    </Button>
  );
}

function Conditions({ entry }: { entry: DestructiveEntry }): ReactNode {
  const { t } = useTranslation();
  const stated = (['with', 'unless', 'says'] as const).flatMap((field) =>
    entry[field]?.length ? t(`policy.own.${field}`, { list: entry[field].join(', ') }) : [],
  );
  const parts = [entry.command ?? [], stated, entry.outside ? t('policy.own.outside') : []].flat();
  return <ExactText>{parts.join('; ')}</ExactText>;
}

export function OwnEntries({ policy }: { policy: Policy }): ReactNode {
  const { t } = useTranslation();
  const { project } = policy;
  const removeCommand = (entry: DestructiveEntry) => (): Promise<unknown> =>
    changePolicy(project, ({ destructive }) => ({
      destructive: destructive.filter((each) => JSON.stringify(each) !== JSON.stringify(entry)),
    }));
  const removeGlob = (glob: string) => (): Promise<unknown> =>
    changePolicy(project, (stored) => ({ private: stored.private.filter((each) => each !== glob) }));
  return (
    <>
      {policy.destructive.length + policy.private.length === 0 ? (
        <p>{t('policy.own.none')}</p>
      ) : (
        <Settings>
          {policy.destructive.map((entry, position) => (
            <Setting
              key={position}
              title={<Isolated>{entry.name}</Isolated>}
              text={<Conditions entry={entry} />}
            >
              <RemoveButton name={entry.name} remove={removeCommand(entry)} />
            </Setting>
          ))}
          {[...new Set(policy.private)].map((glob) => (
            <Setting key={glob} title={t('policy.own.privateFile')} text={<ExactText>{glob}</ExactText>}>
              <RemoveButton name={glob} remove={removeGlob(glob)} />
            </Setting>
          ))}
        </Settings>
      )}
      <Inline>
        <Button icon={Plus} onPress={() => showDialog(<CommandDialog project={project} />)}>
          {t('policy.command.title')}
        </Button>
        <Button icon={Plus} onPress={() => showDialog(<FileDialog project={project} />)}>
          {t('policy.file.title')}
        </Button>
      </Inline>
    </>
  );
}
