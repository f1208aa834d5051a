import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { inOrder } from '#renderer/ui/direction.ts';
import { Fact } from '#renderer/ui/layout.tsx';
import type { Preview } from '#shared/operations/queue/landing.ts';

/** Hands the landing over to whoever shows its progress. */
export type Start = (landing: () => Promise<unknown>) => void;

const shownAtOnce = 5;

export function ListFact({ name, lines }: { name: string; lines: string[] }): ReactNode {
  const { t } = useTranslation();
  if (lines.length === 0) return null;
  const block = (some: string[]): ReactNode => <pre>{inOrder(some.join('\n'))}</pre>;
  return (
    <Fact name={name}>
      {block(lines.slice(0, shownAtOnce))}
      {lines.length > shownAtOnce && (
        <details>
          <summary>{t('queue.reach.more', { count: lines.length - shownAtOnce })}</summary>
          {block(lines.slice(shownAtOnce))}
        </details>
      )}
    </Fact>
  );
}

/** What goes with the work, whether it is landed or pushed. */
export function Cargo({
  preview: { commits = [], uncommitted = [], files = [] },
}: {
  preview: Partial<Preview>;
}): ReactNode {
  const { t } = useTranslation();
  const isAllUncommitted = files.join('\n') === uncommitted.toSorted().join('\n');
  return (
    <>
      <ListFact
        name={t('landing.commits')}
        lines={commits.map(({ commit, subject }) => `${commit.slice(0, 7)} ${subject}`)}
      />
      <ListFact name={t('landing.uncommitted')} lines={uncommitted} />
      {!isAllUncommitted && <ListFact name={t('code.files')} lines={files} />}
    </>
  );
}
