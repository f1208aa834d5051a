import { ChevronRight, Info, ShieldX } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { SmallDiff } from '#renderer/code/diff/diff.tsx';
import { inOrder } from '#renderer/ui/direction.ts';
import { ExactText } from '#renderer/ui/exact-text.tsx';
import { Markdown } from '#renderer/ui/markdown.tsx';
import { Badge, Clipped, Faint } from '#renderer/ui/marks.tsx';
import { worded } from '#renderer/ui/messages/words.ts';
import { Callout } from '#renderer/ui/states.tsx';
import { Time } from '#renderer/ui/time.tsx';
import type { TranscriptEntry } from '#shared/operations/hosts/launches.ts';
import { shortened } from '#shared/shortened.ts';
import styles from './launches.module.css';

/** A longer edit starts folded. */
const linesOfSmallEdit = 30;
const headlineLength = 200;

export interface Folding {
  /** The owner has folded what starts open, or opened what starts folded. */
  isFlipped: boolean;
  onFlip: () => void;
}

interface FoldProps extends Folding {
  name: string;
  headline?: string;
  mark?: ReactNode;
  startsOpen?: boolean;
  children: ReactNode;
}

function Fold({
  name,
  headline = '',
  mark,
  startsOpen = false,
  isFlipped,
  onFlip,
  children,
}: FoldProps): ReactNode {
  const isOpen = startsOpen !== isFlipped;
  return (
    <>
      <button type="button" className={styles.fold} aria-expanded={isOpen} onClick={onFlip}>
        <ChevronRight aria-hidden />
        <span className={styles.name}>{inOrder(name)}</span>
        <code>
          <Clipped>{shortened(headline, headlineLength)}</Clipped>
        </code>
        {mark}
      </button>
      {isOpen && <div className={styles.unfolded}>{children}</div>}
    </>
  );
}

function Printed({ text }: { text: string | undefined }): ReactNode {
  return text?.trim() ? <pre className={styles.printed}>{inOrder(text.trimEnd())}</pre> : null;
}

interface Props extends Folding {
  entry: TranscriptEntry;
  /** The launch's worktree. A file in it is named from there. */
  folder: string;
}

function ToolCall({
  entry: { tool = '', text, output, patch, failed },
  folder,
  ...folding
}: Props): ReactNode {
  const { t } = useTranslation();
  const isEdit = patch !== undefined && !failed;
  const showsWhole = !isEdit && folding.isFlipped;
  return (
    <Fold
      {...folding}
      name={tool.replace(/^mcp__/, '').replaceAll('__', ' ')}
      headline={showsWhole ? '' : text.replace(`${folder}/`, '')}
      startsOpen={isEdit && patch.split('\n').length <= linesOfSmallEdit}
      mark={
        failed ? (
          <Badge tone="danger">{t('launches.status.failed')}</Badge>
        ) : (
          output === undefined && <Badge tone="accent">{t('launches.status.running')}</Badge>
        )
      }
    >
      {isEdit ? (
        <SmallDiff patch={patch} />
      ) : (
        <>
          <ExactText>{text}</ExactText>
          <Printed text={output} />
        </>
      )}
    </Fold>
  );
}

/** Its first sentence says why. The rest tells the agent how to go on. */
function Refusal({ entry: { tool, text, output }, folder, ...folding }: Props): ReactNode {
  const { t } = useTranslation();
  const told = output ?? text;
  const why = /refuses[^:]*: (.+?(\.(?= )|$))/m.exec(told)?.[1] ?? told;
  return (
    <Callout tone="danger" icon={ShieldX}>
      <strong>{t('launches.entry.refusal')}</strong>
      {tool && <ExactText>{text.replace(`${folder}/`, '')}</ExactText>}
      <p>{inOrder(why.replaceAll(`${folder}/`, ''))}</p>
      <Fold {...folding} name={t('launches.entry.prompt')}>
        <Printed text={told} />
      </Fold>
    </Callout>
  );
}

export function Entry(props: Props): ReactNode {
  const { t } = useTranslation();
  const { entry, folder: _folder, ...folding } = props;
  const { kind, text, wording, at } = entry;
  switch (kind) {
    case 'message':
      return <Markdown>{text}</Markdown>;
    case 'tool':
      return <ToolCall {...props} />;
    case 'refusal':
      return <Refusal {...props} />;
    case 'owner':
      return (
        <div className={styles.owner}>
          <Faint>
            {t('launches.entry.owner')} · <Time at={at} />
          </Faint>
          <Markdown>{text}</Markdown>
        </div>
      );
    case 'notice':
      return (
        <p className={styles.notice}>
          <Info aria-hidden />
          {inOrder(worded(text, wording))}
        </p>
      );
    case 'prompt':
      return (
        <Fold
          {...folding}
          name={t('launches.entry.prompt')}
          mark={
            <Faint>
              <Time at={at} />
            </Faint>
          }
        >
          <Printed text={text} />
        </Fold>
      );
    case 'output':
      return (
        <Fold {...folding} name={t('launches.entry.output')} headline={text}>
          <Printed text={text} />
        </Fold>
      );
  }
}
