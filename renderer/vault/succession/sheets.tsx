import { Printer } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { createPortal } from 'react-dom';
import { useTranslation } from 'react-i18next';
import { Button } from '#renderer/ui/button.tsx';
import { Checkbox } from '#renderer/ui/fields.tsx';
import { Form } from '#renderer/ui/form.tsx';
import type { Reply } from '#shared/operations/index.ts';
import styles from './succession.module.css';

type Bequest = Reply<'succession.set'>;

/** One page of paper, which tells a stranger all that there is to do. */
function Sheet({ bequest, code, number }: { bequest: Bequest; code: string; number: number }): ReactNode {
  const { t } = useTranslation();
  const { owner, backups, threshold, keys, at } = bequest;
  const total = keys.length;
  return (
    <article>
      <h1>{t('succession.sheet.title')}</h1>
      {total > 1 && <h2>{t('succession.sheet.share', { number, total })}</h2>}
      <p>{t('succession.sheet.what', { owner })}</p>
      <p className={styles.key}>{code}</p>
      <ol>
        <li>{t('succession.sheet.backup', { backups, at: new Date(at) })}</li>
        <li>
          {total > 1 ? t('succession.sheet.gather', { threshold, total }) : t('succession.sheet.alone')}
        </li>
        <li>{t('succession.sheet.install')}</li>
        <li>{t('succession.sheet.type')}</li>
      </ol>
    </article>
  );
}

export function Sheets({
  bequest,
  onConfirm,
}: {
  bequest: Bequest;
  onConfirm: () => Promise<void>;
}): ReactNode {
  const { t } = useTranslation();
  const [isKept, setKept] = useState(false);
  const print = (
    <Button icon={Printer} onPress={() => window.print()}>
      {t('succession.print', { count: bequest.keys.length })}
    </Button>
  );
  return (
    <Form submitLabel={t('vault.done')} onSubmit={onConfirm} isDisabled={!isKept} secondary={print}>
      {bequest.keys.map((code) => (
        <p key={code} className={styles.key}>
          {code}
        </p>
      ))}
      <p className={styles.note}>{t('succession.shownOnce')}</p>
      <Checkbox isSelected={isKept} onChange={setKept}>
        {t('succession.kept')}
      </Checkbox>
      {createPortal(
        <div className={styles.paper}>
          {bequest.keys.map((code, index) => (
            <Sheet key={code} bequest={bequest} code={code} number={index + 1} />
          ))}
        </div>,
        document.body,
      )}
    </Form>
  );
}
