import type { ReactNode } from 'react';
import { nodeIdPattern } from '#shared/vocabulary.ts';
import type { Wording } from '#shared/wording.ts';
import { inOrder } from './direction.ts';
import { NodeLink } from './markdown.tsx';
import { worded } from './messages/words.ts';

/** After a slash, an id is the name of a worktree's folder or branch. */
const commandOrId = new RegExp(`(\`[^\`]+\`|(?<!/)${nodeIdPattern.source})`);

function Marked({ part }: { part: string }): ReactNode {
  return part.startsWith('`') ? <code>{part.slice(1, -1)}</code> : <NodeLink id={part} />;
}

/** A sentence of the core's, such as a refusal. It is not shown as Markdown, which would change a name such as `__init__.py`. */
export function Reason({ message, wording }: { message: string; wording?: Wording }): ReactNode {
  const parts = inOrder(worded(message, wording)).split(commandOrId);
  return <p>{parts.map((part, index) => (index % 2 === 0 ? part : <Marked key={index} part={part} />))}</p>;
}
