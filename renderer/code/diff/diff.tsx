import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { askedOnce } from '#renderer/transport/live-updates.ts';
import type { KeyHelp } from '#renderer/ui/screen.ts';
import { Loaded } from '#renderer/ui/states.tsx';
import type { DiffProps } from './model.ts';

/** The viewer is loaded when it is first needed. Call this beside the read of a patch, and both come at once. */
export function useViewer(): UseQueryResult<typeof import('./viewer.tsx')> {
  return useQuery({
    queryKey: ['viewer'],
    queryFn: () => import('./viewer.tsx'),
    ...askedOnce,
    gcTime: Infinity,
    structuralSharing: false,
  });
}

/** A patch to read. It fills the height that it is given, and scrolls by itself. */
export function Diff(props: DiffProps): ReactNode {
  return <Loaded query={useViewer()}>{({ Viewer }) => <Viewer {...props} />}</Loaded>;
}

/** A few changed lines in the flow of other text, with no file names or line numbers. */
export function SmallDiff({ patch }: { patch: string }): ReactNode {
  return <Loaded query={useViewer()}>{({ Excerpt }) => <Excerpt patch={patch} />}</Loaded>;
}

export const diffKeys: KeyHelp[] = [
  { keys: ['n', 'p'], label: 'code.keys.file' },
  { keys: ['o'], label: 'code.keys.fold' },
  { keys: ['w'], label: 'code.keys.whole' },
  { keys: ['s'], label: 'code.layout.name' },
];
