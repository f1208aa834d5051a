import {
  Archive,
  BookOpen,
  Copy,
  FileCode,
  Ghost,
  Link2Off,
  Megaphone,
  MessageSquare,
  ShieldQuestionMark,
  SquareDashed,
  type LucideIcon,
} from 'lucide-react';
import type { FindingKind } from '#shared/findings.ts';

export const kindIcons: Record<FindingKind, LucideIcon> = {
  duplicate: Copy,
  zombie: Ghost,
  incomplete: SquareDashed,
  broken_reference: Link2Off,
  unverified_rule: ShieldQuestionMark,
  unlinked_rule: Megaphone,
  stale_resource: Archive,
  code: FileCode,
  proposal: MessageSquare,
  unreviewed: BookOpen,
};
