import { CircleCheck, CirclePause, CirclePlay, History, Trash2, Undo2, type LucideIcon } from 'lucide-react';
import type { SnapshotReason } from '#shared/vocabulary.ts';

export const reasonIcons: Record<SnapshotReason, LucideIcon> = {
  claim: CirclePlay,
  release: CirclePause,
  close: CircleCheck,
  discard: Trash2,
  undo: Undo2,
  restore: History,
};
