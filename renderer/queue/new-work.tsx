import { Plus } from 'lucide-react';
import { NewCard } from '#renderer/loom/cards/new-card.tsx';
import { showDialog } from '#renderer/ui/dialog.tsx';
import type { Action } from '#renderer/ui/screen.ts';

export const newWorkAction: Action = {
  id: 'new-work',
  title: 'queue.new',
  icon: Plus,
  key: 'c',
  perform: () => showDialog(<NewCard type="work" screen="queue" />),
};
