import { CircleCheck, GitBranch } from 'lucide-react';
import { useMemo, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { inOrder } from '#renderer/ui/direction.ts';
import { warningsOf } from '#renderer/ui/messages/words.ts';
import { Callout } from '#renderer/ui/states.tsx';
import { Warnings } from '#renderer/ui/warnings.tsx';
import type { Rewriting } from '#shared/operations/code/snapshots.ts';
import { Diff } from '../diff/diff.tsx';
import type { Ticks } from '../diff/model.ts';
import styles from './undo.module.css';

export const changesNothing = ({ files, commits }: Rewriting): boolean => files.length === 0 && !commits;

function Commits({ commits }: Pick<Rewriting, 'commits'>): ReactNode {
  const { t } = useTranslation();
  if (commits === undefined) return null;
  return (
    <Callout tone="accent" icon={GitBranch}>
      {commits.map(({ kind, name }, index) => (
        <p key={index}>{inOrder(t(`code.restore.commits.${kind}`, { name }))}</p>
      ))}
    </Callout>
  );
}

/** What an undo or a restore would do to the files, from how they are now. */
export function Preview({ preview, ticks }: { preview: Rewriting; ticks?: Ticks }): ReactNode {
  const { t } = useTranslation();
  const facts = useMemo(() => preview.files.map((path) => ({ path })), [preview]);
  const lead = (
    <>
      <Warnings warnings={warningsOf(preview)} />
      <Commits commits={preview.commits} />
    </>
  );
  if (facts.length > 0)
    return (
      <div className={styles.preview}>
        <Diff patch={preview.patch ?? ''} facts={facts} lead={lead} ticks={ticks} />
      </div>
    );
  return (
    <div className={styles.words}>
      {lead}
      <p>{t('code.noFileChanges')}</p>
    </div>
  );
}

export function Rewritten({ done, children }: { done: Rewriting; children: string }): ReactNode {
  return (
    <div className={styles.words}>
      <Callout tone="success" icon={CircleCheck} role="status">
        {children}
      </Callout>
      <Warnings warnings={warningsOf(done)} />
    </div>
  );
}
