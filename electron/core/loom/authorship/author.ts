import type { Actor } from '#core/kernel/dispatch/call.ts';
import type { AuthorKind } from '#shared/vocabulary.ts';

export interface Author {
  kind: AuthorKind;
  name: string;
}

export const telarAuthor: Author = { kind: 'telar', name: 'Telar' };

export function authorOf({ kind, name }: Actor): Author {
  if (kind === 'owner') return { kind: 'human', name };
  return kind === 'agent' ? { kind: 'ai', name } : telarAuthor;
}
