import { BookOpen } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useProjects } from '#renderer/identity/projects/project-select.tsx';
import { Button } from '#renderer/ui/button.tsx';
import { Section } from '#renderer/ui/layout.tsx';
import { useNavigation } from '#renderer/ui/navigation.ts';
import { Loaded } from '#renderer/ui/states.tsx';
import { sumOfLines } from '#shared/shares.ts';
import { useCodeTrend } from './model.ts';
import { CodeRatio, UnreadWarning } from './ratio.tsx';

/** The ratio of all the projects' code, for Today. */
export function CodeSummary(): ReactNode {
  const { t } = useTranslation();
  const { go } = useNavigation();
  const trend = useCodeTrend();
  if (useProjects().length === 0) return null;
  const unread = sumOfLines(trend.data?.projects ?? []).aiUnreviewed;
  const read = unread > 0 && (
    <Button variant="quiet" icon={BookOpen} onPress={() => go('authorship')}>
      {t('lines.unreadLines', { count: unread })}
    </Button>
  );
  return (
    <Section title={t('lines.ratio')} aside={read}>
      <Loaded query={trend}>
        {(loaded) => (
          <>
            <CodeRatio trend={loaded} />
            <UnreadWarning trend={loaded} />
          </>
        )}
      </Loaded>
    </Section>
  );
}
