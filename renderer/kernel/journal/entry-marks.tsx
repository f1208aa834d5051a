import { Bot, CircleHelp, Settings, User, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { SessionName } from '#renderer/hosts/watch/session-name.tsx';
import { Badge, Clipped, ToneIcon } from '#renderer/ui/marks.tsx';
import { nameOfCode } from '#renderer/ui/messages/words.ts';
import type { JournalEntry } from '#shared/operations/kernel/journal.ts';
import styles from './journal.module.css';

const icons: Record<string, LucideIcon> = { owner: User, agent: Bot, telar: Settings };

export function Actor({ entry: { actor, session } }: { entry: JournalEntry }): ReactNode {
  const { t } = useTranslation();
  const names: Record<string, string> = t('journal.actors', { returnObjects: true });
  return (
    <span className={styles.actor}>
      <ToneIcon tone={actor === 'owner' ? 'accent' : 'neutral'} icon={icons[actor] ?? CircleHelp} />
      <Clipped>{session ? <SessionName session={session} /> : (names[actor] ?? actor)}</Clipped>
    </span>
  );
}

export function Refusal({ entry: { outcome } }: { entry: JournalEntry }): ReactNode {
  return outcome !== 'done' && <Badge tone="danger">{nameOfCode(outcome)}</Badge>;
}
