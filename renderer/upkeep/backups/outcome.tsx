import { CircleCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { CloseButton } from '#renderer/ui/dialog.tsx';
import { Inline, Spacer, Stack } from '#renderer/ui/layout.tsx';
import { Callout } from '#renderer/ui/states.tsx';

/** What was done, and under it whatever is still to be done. */
export function Outcome({ lines, children }: { lines: string[]; children?: ReactNode }): ReactNode {
  return (
    <Stack>
      <Callout tone="success" icon={CircleCheck} role="status">
        {lines.map((line) => (
          <p key={line}>{line}</p>
        ))}
      </Callout>
      {children}
      <Inline>
        <Spacer />
        <CloseButton label="close" />
      </Inline>
    </Stack>
  );
}
