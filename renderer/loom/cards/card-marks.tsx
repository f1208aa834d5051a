import {
  Bot,
  Circle,
  CircleCheck,
  CircleDot,
  CirclePause,
  CircleSlash,
  Download,
  Eye,
  ListOrdered,
  Scale,
  Server,
  Settings,
  User,
  type LucideIcon,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useRead } from '#renderer/transport/queries.ts';
import { NodeLink } from '#renderer/ui/markdown.tsx';
import { Clipped, Faint, Isolated, ToneIcon, type Tone } from '#renderer/ui/marks.tsx';
import type { Summary } from '#shared/cards.ts';
import type { AuthorKind, NodeStatus, NodeType } from '#shared/vocabulary.ts';
import { MatchingLine } from './matching-line.tsx';

const typeIcons: Record<NodeType, LucideIcon> = {
  work: Circle,
  resource: Server,
  procedure: ListOrdered,
  person: User,
  rule: Scale,
};

const statusMarks: Partial<Record<NodeStatus, { icon: LucideIcon; tone: Tone }>> = {
  open: { icon: CircleDot, tone: 'accent' },
  blocked: { icon: CirclePause, tone: 'attention' },
  review: { icon: Eye, tone: 'accent' },
  closed: { icon: CircleCheck, tone: 'success' },
};

export const authorIcons: Record<AuthorKind, LucideIcon> = {
  human: User,
  ai: Bot,
  imported: Download,
  telar: Settings,
};

/** The status of work, or the type of any other node. */
export function NodeIcon({
  card: { type, status, cancelled },
}: {
  card: Pick<Summary, 'type'> & Partial<Summary>;
}): ReactNode {
  const { t } = useTranslation();
  if (cancelled) return <ToneIcon tone="neutral" icon={CircleSlash} label={t('cards.line.cancelled')} />;
  const mark = (status && statusMarks[status]) ?? { icon: typeIcons[type], tone: 'neutral' };
  return (
    <ToneIcon
      {...mark}
      label={type === 'work' && status ? t(`cards.status.${status}`) : t(`cards.type.${type}`)}
    />
  );
}

/** For a card whose id says nothing to the owner, such as a person. */
export function NamedLink({ id }: { id: string }): ReactNode {
  const title = useRead('node.get', { id, withLinks: false }).data?.title;
  return <NodeLink id={id}>{title && <Isolated>{title}</Isolated>}</NodeLink>;
}

export function NodeLine({ node }: { node: Summary }): ReactNode {
  return (
    <>
      <NodeIcon card={node} />
      <Clipped>{node.title}</Clipped>
      <MatchingLine card={node} />
      <Faint>{node.id}</Faint>
    </>
  );
}
