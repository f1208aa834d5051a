import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { call } from '#renderer/transport/call.ts';
import { useRead, useWrite } from '#renderer/transport/queries.ts';
import { Button } from '#renderer/ui/button.tsx';
import { CloseButton, Dialog, showDialog, useCloseDialog } from '#renderer/ui/dialog.tsx';
import { Columns, Form } from '#renderer/ui/form.tsx';
import { useNavigation } from '#renderer/ui/navigation.ts';
import { NumberField } from '#renderer/ui/number-field.tsx';
import { Setting, Settings } from '#renderer/ui/setting.tsx';
import { Loaded, Problem } from '#renderer/ui/states.tsx';
import { useRelativeTime } from '#renderer/ui/time.tsx';
import type { Retention } from '#shared/operations/code/snapshots.ts';

const megabyte = 1024 * 1024;

function LimitsDialog({ present }: { present: Retention }): ReactNode {
  const { t } = useTranslation();
  const close = useCloseDialog();
  const [limits, setLimits] = useState<Partial<Retention>>({});
  return (
    <Dialog title={t('code.limits.title')} description={t('code.limits.warning')}>
      <Form
        submitLabel={t('code.limits.submit')}
        onSubmit={() => call('snapshot.prune', limits).then(close)}
        secondary={<CloseButton />}
      >
        <Columns>
          {(['days', 'megabytes'] as const).map((name) => (
            <NumberField
              key={name}
              label={t(`code.limits.${name}`)}
              initial={present[name]}
              onChange={(value) => setLimits({ ...limits, [name]: value ?? undefined })}
            />
          ))}
        </Columns>
      </Form>
    </Dialog>
  );
}

export function SnapshotSettings(): ReactNode {
  const { t } = useTranslation();
  const { go } = useNavigation();
  const relative = useRelativeTime();
  const prune = useWrite('snapshot.prune');
  return (
    <Loaded query={useRead('snapshot.usage', {})}>
      {({ bytes, snapshots: count, oldest, days, megabytes }) => (
        <>
          <Problem error={prune.error} />
          <Settings>
            <Setting
              title={t('code.usage.title', { size: bytes / megabyte })}
              text={
                oldest ? t('code.usage.text', { count, when: relative(oldest) }) : t('code.snapshots.empty')
              }
            >
              <Button onPress={() => go('snapshots')}>{t('code.usage.open')}</Button>
            </Setting>
            <Setting title={t('code.limits.title')} text={t('code.limits.text', { count: days, megabytes })}>
              <Button onPress={() => showDialog(<LimitsDialog present={{ days, megabytes }} />)}>
                {t('code.limits.change')}…
              </Button>
              <Button isPending={prune.isPending} onPress={() => prune.mutate({})}>
                {t('code.limits.prune')}
              </Button>
            </Setting>
          </Settings>
        </>
      )}
    </Loaded>
  );
}
