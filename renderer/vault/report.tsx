import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useCloseDialog } from '#renderer/ui/dialog.tsx';
import { Form } from '#renderer/ui/form.tsx';
import { Callout } from '#renderer/ui/states.tsx';

export function Warnings({ warnings }: { warnings: string[] }): ReactNode {
  if (warnings.length === 0) return null;
  return (
    <Callout tone="attention" icon={TriangleAlert}>
      {warnings.map((warning) => (
        <p key={warning}>{warning}</p>
      ))}
    </Callout>
  );
}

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
