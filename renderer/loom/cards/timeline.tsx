import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { SessionName, useSessionName } from '#renderer/hosts/watch/session-name.tsx';
import { Markdown } from '#renderer/ui/markdown.tsx';
import { Badge, Faint } from '#renderer/ui/marks.tsx';
import { worded } from '#renderer/ui/messages/words.ts';
import { Time } from '#renderer/ui/time.tsx';
import type { LogLine } from '#shared/cards.ts';
import type { Wording } from '#shared/wording.ts';
import { authorIcons } from './card-marks.tsx';
import styles from './timeline.module.css';

/** Its heading has said as much. */
const isBareStart = (wording: Wording | undefined): boolean => wording?.key === 'log.bareStart';

/** Telar's own lines name a session by its id. Its readable name holds a user's words, so it is never Markdown. */
function LineText({ text, wording }: Pick<LogLine, 'text' | 'wording'>): ReactNode {
  const field = wording?.key === 'log.sessionEnded' ? 'name' : 'session';
  const session = wording?.values?.[field];
  const name = useSessionName(typeof session === 'string' ? session : '');
  if (wording === undefined || name === '') return <Markdown>{worded(text, wording)}</Markdown>;
  return <p>{worded(text, { ...wording, values: { ...wording.values, [field]: name } })}</p>;
}

export function TimelineList({ children }: { children: ReactNode }): ReactNode {
  return <ol className={styles.timeline}>{children}</ol>;
}

interface EntryProps {
  icon: LucideIcon;
  title: string;
  author?: string;
  at: string;
  marks?: ReactNode;
  /** A reason or an answer, as Markdown. */
  aside?: string;
  children?: ReactNode;
}

export function TimelineEntry({
  icon: Icon,
  title,
  author,
  at,
  marks,
  aside,
  children,
}: EntryProps): ReactNode {
  return (
    <li>
      <Icon aria-hidden />
      <div>
        <p className={styles.heading}>
          <strong>{title}</strong>
          {author && (
            <Faint>
              <SessionName session={author} />
            </Faint>
          )}
          <Faint>
            <Time at={at} />
          </Faint>
          {marks}
        </p>
        {children}
        {aside && (
          <div className={styles.why}>
            <Markdown>{aside}</Markdown>
          </div>
        )}
      </div>
    </li>
  );
}

export function LineEntry({ line }: { line: LogLine }): ReactNode {
  const { t } = useTranslation();
  const { kind, text, wording, why, whyWording, at, author, authorKind, unreviewed } = line;
  return (
    <TimelineEntry
      icon={authorIcons[authorKind]}
      title={t(`cards.line.${kind}`)}
      author={author}
      at={at}
      marks={unreviewed && <Badge tone="attention">{t('cards.unread')}</Badge>}
      aside={why && worded(why, whyWording)}
    >
      {!isBareStart(wording) && <LineText text={text} wording={wording} />}
    </TimelineEntry>
  );
}

export function Timeline({ lines }: { lines: LogLine[] }): ReactNode {
  return (
    <TimelineList>
      {lines.map((line) => (
        <LineEntry key={line.id} line={line} />
      ))}
    </TimelineList>
  );
}
