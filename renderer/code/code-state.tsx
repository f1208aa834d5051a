import { CircleDashed, GitBranch, GitMerge } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useRead } from '#renderer/transport/queries.ts';
import { Markdown } from '#renderer/ui/markdown.tsx';
import { Badge } from '#renderer/ui/marks.tsx';
import { Callout } from '#renderer/ui/states.tsx';
import type { CodeState } from '#shared/vocabulary.ts';

const marks = {
  uncommitted: { tone: 'attention', icon: CircleDashed },
  unmerged: { tone: 'accent', icon: GitBranch },
  landed: { tone: 'success', icon: GitMerge },
} as const;

export function CodeBadge({ code }: { code: CodeState | undefined }): ReactNode {
  const { t } = useTranslation();
  if (code === undefined || code === 'none') return null;
  return <Badge {...marks[code]}>{t(`code.state.${code}`)}</Badge>;
}

/** Asks git where the code of a work is. */
export function WhereIsCode({ id }: { id: string }): ReactNode {
  return <CodeBadge code={useRead('work.changes', { id }).data?.code} />;
}

/** Closed is not landed: work that waited for `id` may begin, and not find its code. */
export function UnlandedBlocker({ id }: { id: string }): ReactNode {
  const { t } = useTranslation();
  const code = useRead('work.changes', { id }).data?.code;
  if (code !== 'uncommitted' && code !== 'unmerged') return null;
  return (
    <Callout tone="attention" icon={marks[code].icon}>
      <Markdown>{t(`code.buildsOn.${code}`, { id })}</Markdown>
    </Callout>
  );
}
