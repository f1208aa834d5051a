import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Button } from '#renderer/ui/button.tsx';
import { useNavigation } from '#renderer/ui/navigation.ts';
import { Setting } from '#renderer/ui/setting.tsx';
import type { Policy } from '#shared/operations/identity/policy.ts';

export function PacksSetting({ project, packsOff }: Pick<Policy, 'project' | 'packsOff'>): ReactNode {
  const { t } = useTranslation();
  const { go } = useNavigation();
  const names = packsOff.map((name) => t(`policy.packs.${name}.name`)).join('; ');
  return (
    <Setting title={t('policy.title')} text={names ? t('policy.someOff', { names }) : t('policy.allOn')}>
      <Button onPress={() => go('packs', undefined, { project })}>{t('policy.open')}</Button>
    </Setting>
  );
}
