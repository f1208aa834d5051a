import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { call } from '#renderer/transport/call.ts';
import { useRead } from '#renderer/transport/queries.ts';
import { Button } from '#renderer/ui/button.tsx';
import { Badge } from '#renderer/ui/marks.tsx';
import { Setting } from '#renderer/ui/setting.tsx';
import { reportFailure } from '#renderer/ui/toast.tsx';
import { PlainError } from '#shared/errors.ts';

async function install(): Promise<void> {
  const { problem } = await call('command.install', {});
  if (problem !== undefined) throw new PlainError('internal', problem);
}

export function CommandSetting(): ReactNode {
  const { t } = useTranslation();
  const { data } = useRead('command.install', { dryRun: true });
  if (data === undefined) return null;
  return (
    <Setting
      title={t('setup.command.title')}
      text={t(`setup.command.${data.onPath ? 'at' : 'offPath'}`, { path: data.path })}
    >
      {data.change === 'unchanged' ? (
        <Badge tone="success">{t('setup.command.installed')}</Badge>
      ) : (
        <Button onPress={() => reportFailure(install())}>{t('setup.command.install')}</Button>
      )}
    </Setting>
  );
}
