import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { call } from '#renderer/transport/call.ts';
import { useRead, useWrite } from '#renderer/transport/queries.ts';
import { Button } from '#renderer/ui/button.tsx';
import { showDialog } from '#renderer/ui/dialog.tsx';
import { worded } from '#renderer/ui/messages/words.ts';
import { Setting, Settings } from '#renderer/ui/setting.tsx';
import { Callout, Loaded, Problem } from '#renderer/ui/states.tsx';
import { useRelativeTime } from '#renderer/ui/time.tsx';
import { PathDialog } from './path-dialog.tsx';
import { ReplaceDialog } from './replace-dialog.tsx';

/** The daily backup is made, or fails, with no event. */
const backupCheck = { refetchInterval: 60_000 };

export function BackupProblem(): ReactNode {
  const { t } = useTranslation();
  const { problem, problemWording } = useRead('backup.list', {}, backupCheck).data ?? {};
  if (problem === undefined) return null;
  return (
    <Callout tone="danger" icon={TriangleAlert}>
      <strong>{t('backups.failed')}</strong>
      <p>{worded(problem, problemWording)}</p>
    </Callout>
  );
}

export function BackupSettings(): ReactNode {
  const { t } = useTranslation();
  const relative = useRelativeTime();
  const backups = useRead('backup.list', {}, backupCheck);
  const backUp = useWrite('backup.create');

  async function moveTo(path: string): Promise<string[]> {
    return [t('backups.folder.done', { path: (await call('backup.folder', { path })).folder })];
  }
  async function exportTo(path: string): Promise<string[]> {
    const written = await call('export.create', { path });
    return [t('backups.export.done', { count: written.nodes, path: written.path })];
  }

  return (
    <Loaded query={backups}>
      {({ folder, items: [latest] }) => (
        <>
          <BackupProblem />
          <Problem error={backUp.error} />
          <Settings>
            <Setting
              title={t('backups.daily')}
              text={latest ? t('backups.latest', { when: relative(latest.at) }) : t('backups.none')}
            >
              <Button isPending={backUp.isPending} onPress={() => backUp.mutate({})}>
                {t('backups.now')}
              </Button>
              <Button onPress={() => showDialog(<ReplaceDialog task="restore" suggested={latest?.path} />)}>
                {t('backups.restore.submit')}…
              </Button>
            </Setting>
            <Setting title={t('backups.folder.title')} text={<code>{folder}</code>}>
              <Button
                onPress={() => showDialog(<PathDialog task="folder" suggested={folder} run={moveTo} />)}
              >
                {t('backups.folder.submit')}…
              </Button>
            </Setting>
            <Setting title={t('backups.export.title')} text={t('backups.export.text')}>
              <Button onPress={() => showDialog(<PathDialog task="export" run={exportTo} />)}>
                {t('backups.export.submit')}…
              </Button>
              <Button onPress={() => showDialog(<ReplaceDialog task="import" />)}>
                {t('backups.import.submit')}…
              </Button>
            </Setting>
          </Settings>
        </>
      )}
    </Loaded>
  );
}
