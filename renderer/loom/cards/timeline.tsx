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

export function Timeline({ lines }: { lines: LogLine[] }): ReactNode {
  const { t } = useTranslation();
  return (
    <ol className={styles.timeline}>
      {lines.map(({ id, kind, text, wording, why, whyWording, at, author, authorKind, unreviewed }) => {
        const Icon = authorIcons[authorKind];
        return (
          <li key={id}>
            <Icon aria-hidden />
            <div>
              <p className={styles.heading}>
                <strong>{t(`cards.line.${kind}`)}</strong>
                <Faint>
                  <SessionName session={author} />
                </Faint>
                <Faint>
                  <Time at={at} />
                </Faint>
                {unreviewed && <Badge tone="attention">{t('cards.unread')}</Badge>}
              </p>
              {!isBareStart(wording) && <LineText text={text} wording={wording} />}
              {why && (
                <div className={styles.why}>
                  <Markdown>{worded(why, whyWording)}</Markdown>
                </div>
              )}
            </div>
          </li>
        );
      })}
    </ol>
  );
}
