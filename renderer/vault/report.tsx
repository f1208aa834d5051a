import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useCloseDialog } from '#renderer/ui/dialog.tsx';
import { Form } from '#renderer/ui/form.tsx';
import { Warnings } from '#renderer/ui/warnings.tsx';

/** What a dialog shows in place of its form once the deed is done. */
export function Report({ warnings, children }: { warnings: string[]; children: ReactNode }): ReactNode {
  const { t } = useTranslation();
  const close = useCloseDialog();
  return (
    <Form submitLabel={t('vault.done')} onSubmit={async () => close()}>
      <output>{children}</output>
      <Warnings warnings={warnings} />
    </Form>
  );
}
