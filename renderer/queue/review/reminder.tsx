import { GitPullRequestArrow } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Button } from '#renderer/ui/button.tsx';
import { useNavigation } from '#renderer/ui/navigation.ts';
import { Callout } from '#renderer/ui/states.tsx';

export function ReviewReminder({ count }: { count: number }): ReactNode {
  const { t } = useTranslation();
  const { go } = useNavigation();
  if (count === 0) return null;
  const open = (
    <Button shortcut="r" onPress={() => go('review')}>
      {t('review.begin')}
    </Button>
  );
  return (
    <Callout tone="accent" icon={GitPullRequestArrow} action={open}>
      {t('review.waiting', { count })}
    </Callout>
  );
}
