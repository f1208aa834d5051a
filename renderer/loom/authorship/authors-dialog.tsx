import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useRead } from '#renderer/transport/queries.ts';
import { Dialog } from '#renderer/ui/dialog.tsx';
import { Stack } from '#renderer/ui/layout.tsx';
import { Loaded } from '#renderer/ui/states.tsx';
import { AuthoredText } from './authored-text.tsx';
import { SharesBar, SharesLegend, useTextScale } from './shares.tsx';

export function AuthorsDialog({ id }: { id: string }): ReactNode {
  const { t } = useTranslation();
  const scale = useTextScale();
  return (
    <Dialog title={t('authorship.whoWrote')} description={id} size="large" isDismissable>
      <Loaded query={useRead('authorship.text', { id })}>
        {({ shares, fields }) => (
          <Stack>
            <SharesBar scale={scale} shares={shares} />
            <SharesLegend scale={scale} shares={shares} />
            <AuthoredText fields={fields} />
          </Stack>
        )}
      </Loaded>
    </Dialog>
  );
}
