import { Lock, LockOpen } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { PinField } from '#renderer/identity/owner/pin-fields.tsx';
import { call, callWithPin } from '#renderer/transport/call.ts';
import { useRead } from '#renderer/transport/queries.ts';
import { Button } from '#renderer/ui/button.tsx';
import { CloseButton, Dialog, showDialog, useCloseDialog } from '#renderer/ui/dialog.tsx';
import { Select } from '#renderer/ui/fields.tsx';
import { Form } from '#renderer/ui/form.tsx';
import { Badge } from '#renderer/ui/marks.tsx';
import { warningsOf } from '#renderer/ui/messages/words.ts';
import { reportFailure } from '#renderer/ui/toast.tsx';
import { second } from '#shared/time.ts';
import { Report } from './report.tsx';
import styles from './vault.module.css';

const minutesOf = { quarter: 15, hour: 60, workday: 8 * 60, day: 24 * 60, week: 7 * 24 * 60 };
type Period = keyof typeof minutesOf;

function SweptDialog({ warnings }: { warnings: string[] }): ReactNode {
  const { t } = useTranslation();
  return (
    <Dialog title={t('vault.sweptTitle')}>
      <Report warnings={warnings}>{t('vault.sweptText')}</Report>
    </Dialog>
  );
}

function OpenDialog({ next }: { next?: ReactNode }): ReactNode {
  const { t } = useTranslation();
  const close = useCloseDialog();
  const [pin, setPin] = useState('');
  const [period, setPeriod] = useState<Period>('hour');

  async function open(): Promise<void> {
    const minutes = minutesOf[period];
    const warnings = warningsOf(await callWithPin('vault.open', { pin, minutes }).finally(() => setPin('')));
    close();
    if (next) showDialog(next);
    if (warnings.length > 0) showDialog(<SweptDialog warnings={warnings} />);
  }

  const periods = (Object.keys(minutesOf) as Period[]).map((value) => ({
    value,
    label: t(`vault.periods.${value}`),
  }));
  return (
    <Dialog title={t('vault.openTitle')} description={t('vault.openText')}>
      <Form submitLabel={t('vault.open')} onSubmit={open} secondary={<CloseButton />}>
        <PinField value={pin} onChange={setPin} autoFocus />
        <Select label={t('vault.period')} value={period} options={periods} onChange={setPeriod} />
      </Form>
    </Dialog>
  );
}

/** Shows a dialog that needs the vault open, after the one that opens it if it is locked. */
export function showWhenOpen(dialog: ReactNode): void {
  reportFailure(
    call('vault.status', {}).then(({ open }) => showDialog(open ? dialog : <OpenDialog next={dialog} />)),
  );
}

function Countdown({ until }: { until: string }): ReactNode {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const ticking = setInterval(() => setNow(Date.now()), second);
    return () => clearInterval(ticking);
  }, []);
  const seconds = Math.max(0, Math.floor((Date.parse(until) - now) / second));
  const parts = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60];
  return (
    <span role="timer" className={styles.countdown}>
      {(parts[0] === 0 ? parts.slice(1) : parts).map((part) => String(part).padStart(2, '0')).join(':')}
    </span>
  );
}

/** Whether the vault is open and for how much longer, with the button that changes it. */
export function VaultLock(): ReactNode {
  const { t } = useTranslation();
  const status = useRead('vault.status', {}).data;
  if (status === undefined) return null;
  if (status.locksAt === undefined)
    return (
      <>
        <Badge icon={Lock}>{t('vault.locked')}</Badge>
        <Button onPress={() => showDialog(<OpenDialog />)}>{t('vault.openVault')}</Button>
      </>
    );
  return (
    <>
      <Badge tone="success" icon={LockOpen}>
        {t('vault.locksIn')} <Countdown until={status.locksAt} />
      </Badge>
      <Button onPress={() => reportFailure(call('vault.lock', {}))}>{t('vault.lock')}</Button>
    </>
  );
}
