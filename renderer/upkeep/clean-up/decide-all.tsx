import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useLongWrite } from '#renderer/transport/long-write.ts';
import { Button } from '#renderer/ui/button.tsx';
import { CloseButton, Dialog, useCloseDialog } from '#renderer/ui/dialog.tsx';
import { Form } from '#renderer/ui/form.tsx';
import { Problem, Progress } from '#renderer/ui/states.tsx';
import type { FindingKind } from '#shared/findings.ts';

export function DecideAll({ kind, count }: { kind: FindingKind; count: number }): ReactNode {
  const { t } = useTranslation();
  const onSuccess = useCloseDialog();
  const apply = useLongWrite('gc.apply');
  const keep = useLongWrite('gc.keep');
  const underWay = [apply, keep].find(({ isPending }) => isPending);
  const secondary = (
    <>
      <CloseButton />
      <Button isDisabled={underWay !== undefined} onPress={() => keep.mutate({ kind }, { onSuccess })}>
        {t('cleanUp.keepAll')}
      </Button>
    </>
  );
  return (
    <Dialog
      title={`${t(`cleanUp.kind.${kind}`)}: ${t('ui.number', { value: count })}`}
      description={t('cleanUp.allText')}
    >
      <Form
        submitLabel={t('cleanUp.applyAll')}
        onSubmit={() => apply.mutateAsync({ kind }, { onSuccess })}
        isDisabled={keep.isPending}
        secondary={secondary}
      >
        {underWay && <Progress label={t('cleanUp.working')} {...underWay.progress} />}
        <Problem error={keep.error} />
      </Form>
    </Dialog>
  );
}
