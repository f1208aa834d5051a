import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { CardChooser } from '#renderer/loom/cards/card-chooser.tsx';
import { useWrite } from '#renderer/transport/queries.ts';
import { Dialog, useCloseDialog } from '#renderer/ui/dialog.tsx';
import { Problem } from '#renderer/ui/states.tsx';

export function BlockerPicker({ id }: { id: string }): ReactNode {
  const { t } = useTranslation();
  const onSuccess = useCloseDialog();
  const linking = useWrite('link.add');
  return (
    <Dialog title={t('queue.block')} description={t('queue.blockText', { id })} size="large" isDismissable>
      <CardChooser
        type="work"
        except={[id]}
        onChoose={({ id: to }) => linking.mutate({ from: id, relation: 'blocked_by', to }, { onSuccess })}
      />
      <Problem error={linking.error} />
    </Dialog>
  );
}
