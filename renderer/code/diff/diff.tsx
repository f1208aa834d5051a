import { onDemand } from '#renderer/ui/on-demand.tsx';
import type { KeyHelp } from '#renderer/ui/screen.ts';

/** A patch to read. It fills the height that it is given, and scrolls by itself. */
export const Diff = onDemand('viewer', async () => (await import('./viewer.tsx')).Viewer);

/** Call it beside the read of a patch, and the viewer comes at once with that. */
export const useViewer = Diff.useEarly;

/** A few changed lines in the flow of other text, with no file names or line numbers. */
export const SmallDiff = onDemand('excerpt', async () => (await import('./viewer.tsx')).Excerpt);

export const diffKeys: KeyHelp[] = [
  { keys: ['n', 'p'], label: 'code.keys.file' },
  { keys: ['o'], label: 'code.keys.fold' },
  { keys: ['w'], label: 'code.keys.whole' },
  { keys: ['s'], label: 'code.layout.name' },
];
