import { BrushCleaning } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Button } from '#renderer/ui/button.tsx';
import { useNavigation } from '#renderer/ui/navigation.ts';
import { Callout } from '#renderer/ui/states.tsx';

export function CleanUpReminder({ state }: { state: 'due' | 'under_way' }): ReactNode {
  const { t } = useTranslation();
  const { go } = useNavigation();
  const action = <Button onPress={() => go('clean-up')}>{t(`cleanUp.reminder.${state}.action`)}</Button>;
  return (
    <Callout tone="accent" icon={BrushCleaning} action={action}>
      {t(`cleanUp.reminder.${state}.text`)}
    </Callout>
  );
}
