import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { inOrder } from './direction.ts';
import { Callout } from './states.tsx';

export function Warnings({ warnings }: { warnings: string[] }): ReactNode {
  if (warnings.length === 0) return null;
  return (
    <Callout tone="attention" icon={TriangleAlert}>
      {warnings.map((warning) => (
        <p key={warning}>{inOrder(warning)}</p>
      ))}
    </Callout>
  );
}
