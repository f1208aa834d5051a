import { GitPullRequestArrow } from 'lucide-react';
import { onDemand } from '#renderer/ui/on-demand.tsx';
import type { Screen } from '#renderer/ui/screen.ts';

export const reviewScreen: Screen = {
  id: 'review',
  title: 'review.title',
  icon: GitPullRequestArrow,
  key: 'r',
  View: onDemand('review', async () => (await import('./review.tsx')).Review),
  count: ({ toReview }) => toReview,
  keys: [
    { keys: [']', '['], label: 'review.keys.concern' },
    { keys: ['↓', '↑'], label: 'review.keys.line' },
    { keys: ['↵'], label: 'code.comment' },
    { keys: ['v'], label: 'code.keys.tick' },
    { keys: ['a'], label: 'review.extent.name' },
    { keys: ['l', '↵'], label: 'landing.land' },
    { keys: ['⇧P', '↵'], label: 'landing.publish' },
    { keys: ['b'], label: 'review.sendBack.name' },
    { keys: ['u'], label: 'code.undo.name' },
    { keys: ['⇧V'], label: 'review.readAll' },
    { keys: ['x'], label: 'review.skip' },
  ],
};
