import { Eraser } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Fact, Facts } from '#renderer/ui/layout.tsx';
import { Markdown } from '#renderer/ui/markdown.tsx';
import { Callout } from '#renderer/ui/states.tsx';
import type { Correction } from '#shared/cards.ts';

export function CorrectionNote({ correction }: { correction: Correction }): ReactNode {
  const { t } = useTranslation();
  return (
    <Callout tone="neutral" icon={Eraser}>
      <Facts>
        {(['was', 'seen'] as const).map((part) => (
          <Fact key={part} name={t(`cards.correction.${part}`)}>
            <Markdown>{correction[part]}</Markdown>
          </Fact>
        ))}
      </Facts>
    </Callout>
  );
}
