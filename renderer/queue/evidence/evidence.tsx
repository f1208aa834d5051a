import { CircleCheck, CircleQuestionMark, CircleX, History, Quote, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { ExactText } from '#renderer/ui/exact-text.tsx';
import { FoldedMarkdown } from '#renderer/ui/folded-markdown.tsx';
import { Fact, Facts } from '#renderer/ui/layout.tsx';
import { ToneIcon, type Tone } from '#renderer/ui/marks.tsx';
import { worded } from '#renderer/ui/messages/words.ts';
import type { LoomNode } from '#shared/cards.ts';
import type { ObservedCommand } from '#shared/operations/queue/evidence.ts';
import styles from './evidence.module.css';
import { Output } from './output.tsx';

const marks = {
  passed: { tone: 'success', icon: CircleCheck },
  stale: { tone: 'attention', icon: History },
  failed: { tone: 'danger', icon: CircleX },
  failedBefore: { tone: 'danger', icon: History },
  hidden: { tone: 'neutral', icon: CircleQuestionMark },
  unknown: { tone: 'neutral', icon: CircleQuestionMark },
} satisfies Record<string, { tone: Tone; icon: LucideIcon }>;

/** Only a test or a check says something of the code, so only those go stale. */
function standingOf({ outcome, fresh, hidden, proof }: ObservedCommand): keyof typeof marks {
  if (outcome === 'unknown') return hidden ? 'hidden' : 'unknown';
  if (fresh || proof === undefined) return outcome;
  return outcome === 'passed' ? 'stale' : 'failedBefore';
}

/** A command that Telar saw run. It opens on the end of its output. */
export function Observed({ observed }: { observed: ObservedCommand }): ReactNode {
  const { t } = useTranslation();
  const { command, output, proof } = observed;
  const standing = standingOf(observed);
  const { tone, icon } = marks[standing];
  const line = (
    <>
      <ToneIcon tone={tone} icon={icon} />
      <ExactText>{command}</ExactText>
      <strong>{t(`evidence.standing.${standing === 'passed' && !proof ? 'succeeded' : standing}`)}</strong>
    </>
  );
  if (!output)
    return (
      <div className={styles.observed} data-tone={tone}>
        <p>{line}</p>
      </div>
    );
  return (
    <details className={styles.observed} data-tone={tone}>
      <summary>{line}</summary>
      <Output text={output} />
    </details>
  );
}

/** What whoever finished a work wrote of it, which nobody has checked. */
export function Claimed({ work: { result, resultWording, verification } }: { work: LoomNode }): ReactNode {
  const { t } = useTranslation();
  if (!result && !verification) return null;
  return (
    <div className={styles.claimed}>
      <ToneIcon tone="neutral" icon={Quote} />
      <div>
        <strong>{t('evidence.claimed')}</strong>
        {result && <FoldedMarkdown>{worded(result, resultWording)}</FoldedMarkdown>}
        {verification && (
          <Facts>
            <Fact name={t('cards.field.verification')}>
              <FoldedMarkdown>{verification}</FoldedMarkdown>
            </Fact>
          </Facts>
        )}
      </div>
    </div>
  );
}
