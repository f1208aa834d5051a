import { ArrowRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useWrite } from '#renderer/transport/queries.ts';
import { Button } from '#renderer/ui/button.tsx';
import { useNavigation } from '#renderer/ui/navigation.ts';
import { reportFailure } from '#renderer/ui/toast.tsx';

/** Once it is made, the button leads to the rule. */
export function MakeRule({ id, rule }: { id: string; rule: string | undefined }): ReactNode {
  const { t } = useTranslation();
  const { open } = useNavigation();
  const making = useWrite('decision.rule');
  const made = rule ?? making.data?.rule.id;
  if (made)
    return (
      <Button variant="quiet" icon={ArrowRight} onPress={() => open(made)}>
        {made}
      </Button>
    );
  return (
    <Button variant="quiet" onPress={() => reportFailure(making.mutateAsync({ id }))}>
      {t('decisions.makeRule')}
    </Button>
  );
}
