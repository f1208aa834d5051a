import { useEffect, useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useRead } from '#renderer/transport/queries.ts';
import { Fact, Facts } from '#renderer/ui/layout.tsx';
import { Markdown, NodeLink } from '#renderer/ui/markdown.tsx';
import { Isolated } from '#renderer/ui/marks.tsx';
import { Loaded } from '#renderer/ui/states.tsx';
import { Time } from '#renderer/ui/time.tsx';
import { hostTitleOf } from '#shared/hosts.ts';
import type { LineReason } from '#shared/operations/queue/lines.ts';
import styles from './lines.module.css';
import type { FileName } from './model.ts';

function Story({ reason }: { reason: LineReason }): ReactNode {
  const { t } = useTranslation();
  const { line, author, agent, writtenAt, reading, work, commit, rules } = reason;
  return (
    <Facts>
      <Fact name={t('lines.why.line', { line })}>
        {author === 'ai' ? hostTitleOf(agent?.host) || t('lines.why.anAgent') : t(`lines.why.${author}`)}
        {writtenAt && (
          <>
            {' · '}
            <Time at={writtenAt} />
          </>
        )}
        {author === 'ai' && ` · ${t(`lines.why.${reading?.in ?? 'unread'}`)}`}
      </Fact>
      {work && (
        <Fact name={t('lines.why.work')}>
          <NodeLink id={work.id} /> <Isolated>{work.title}</Isolated>
        </Fact>
      )}
      {work?.brief && (
        <Fact name={t('lines.why.brief')}>
          <Markdown>{work.brief}</Markdown>
        </Fact>
      )}
      {work?.decisions.map(({ text, why }, position) => (
        <Fact key={position} name={t('lines.why.decision')}>
          <Isolated>{text}</Isolated> <Isolated>{why}</Isolated>
        </Fact>
      ))}
      {work?.answers.map(({ question, answer }, position) => (
        <Fact key={position} name={t('lines.why.answer')}>
          <Isolated>{question}</Isolated> <Isolated>{answer}</Isolated>
        </Fact>
      ))}
      {commit && (
        <Fact name={t('lines.why.commit')}>
          <code>{commit.id.slice(0, 7)}</code> <Isolated>{commit.subject}</Isolated> ·{' '}
          <Isolated>{commit.author}</Isolated>
        </Fact>
      )}
      {rules.map(({ id, title }) => (
        <Fact key={id} name={t('lines.why.rule')}>
          <NodeLink id={id} /> <Isolated>{title}</Isolated>
        </Fact>
      ))}
    </Facts>
  );
}

const settlingMs = 120;

/** A held arrow key would otherwise have git asked about every line on its way. */
function useSettled(line: number): number {
  const [settled, settle] = useState(line);
  useEffect(() => {
    const timer = setTimeout(settle, settlingMs, line);
    return () => clearTimeout(timer);
  }, [line]);
  return settled;
}

/** Why a line is there. */
export function Reason({ file, line }: { file: FileName; line: number }): ReactNode {
  const { t } = useTranslation();
  return (
    // It takes the focus, so that it can be scrolled by key.
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex
    <section className={styles.reason} aria-label={t('lines.why.title')} aria-live="polite" tabIndex={0}>
      <Loaded query={useRead('code.why', { ...file, line: useSettled(line) }, { gcTime: 0 })}>
        {(reason) => <Story reason={reason} />}
      </Loaded>
    </section>
  );
}
