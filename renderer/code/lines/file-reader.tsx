import { useQuery } from '@tanstack/react-query';
import { Check, RefreshCw, Undo2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Ratio } from '#renderer/loom/authorship/shares.tsx';
import { askedOnce } from '#renderer/transport/live-updates.ts';
import { useRead, useWrite } from '#renderer/transport/queries.ts';
import { Button } from '#renderer/ui/button.tsx';
import { useKeys } from '#renderer/ui/keys.ts';
import { DetailPane, Inline, PaneHead } from '#renderer/ui/layout.tsx';
import { Clipped } from '#renderer/ui/marks.tsx';
import { Callout, Loaded, Problem } from '#renderer/ui/states.tsx';
import { sumOfLines } from '#shared/shares.ts';
import styles from './lines.module.css';
import { lookAgainEvery, shareOf, type AuthoredFile, type FileName } from './model.ts';
import { useLineScale } from './ratio.tsx';
import { Reason } from './reason.tsx';

interface Props {
  file: FileName;
  onRead: () => void;
}

function Name({ path }: FileName): ReactNode {
  return (
    <span className={styles.path}>
      <Clipped>{path}</Clipped>
    </span>
  );
}

/** It keeps showing the text that it opened with, so that a reading never covers lines that arrived unseen. */
function Reader({ file, latest, onRead }: Props & { latest: AuthoredFile }): ReactNode {
  const { t } = useTranslation();
  const [kept, keep] = useState(latest);
  const [line, setLine] = useState<number>();
  const isCurrent = latest.version === kept.version;
  const shown = isCurrent ? latest : kept;
  const shares = sumOfLines([]);
  for (const range of shown.lines) shares[shareOf(range)] += range.to - range.from + 1;

  const viewer = useQuery({
    queryKey: ['authored lines'],
    queryFn: () => import('./authored-lines.tsx'),
    ...askedOnce,
    gcTime: Infinity,
    structuralSharing: false,
  });
  const reading = useWrite('code.read');
  const asked = { ...file, version: shown.version };
  const mark = shares.aiUnreviewed > 0 ? (): void => reading.mutate(asked, { onSuccess: onRead }) : undefined;
  useKeys({ r: viewer.data && mark });

  const footer = (
    <>
      {line !== undefined && isCurrent && <Reason file={file} line={line} />}
      {!isCurrent && (
        <Callout
          tone="accent"
          icon={RefreshCw}
          role="status"
          action={<Button onPress={() => keep(latest)}>{t('authorship.showLatest')}</Button>}
        >
          {t('lines.changed')}
        </Callout>
      )}
      <Problem error={reading.error} />
      <Inline>
        <Clipped>{line === undefined && t('lines.chooseALine')}</Clipped>
        {shown.canUnread && (
          <Button variant="quiet" icon={Undo2} onPress={() => reading.mutate({ ...asked, undo: true })}>
            {t('lines.unmark')}
          </Button>
        )}
        <Button
          variant="primary"
          icon={Check}
          isDisabled={!mark}
          isPending={reading.isPending}
          onPress={mark}
        >
          {t('lines.mark')}
        </Button>
      </Inline>
    </>
  );
  return (
    <DetailPane fills label={file.path} bar={<Name {...file} />} footer={footer}>
      <PaneHead>
        <Ratio label={t('lines.ofFile')} scale={useLineScale()} shares={shares} />
      </PaneHead>
      <Loaded query={viewer}>
        {({ AuthoredLines }) => (
          <AuthoredLines key={shown.version} path={file.path} file={shown} line={line} onChoose={setLine} />
        )}
      </Loaded>
    </DetailPane>
  );
}

export function FileReader(props: Props): ReactNode {
  const query = useRead('code.file', props.file, { refetchInterval: lookAgainEvery, gcTime: 0 });
  if (query.data) return <Reader {...props} latest={query.data} />;
  return (
    <DetailPane label={props.file.path} bar={<Name {...props.file} />}>
      <Loaded query={query}>{() => null}</Loaded>
    </DetailPane>
  );
}
