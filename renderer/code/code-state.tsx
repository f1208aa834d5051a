import { CircleDashed, GitBranch, GitMerge } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Badge } from '#renderer/ui/marks.tsx';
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
