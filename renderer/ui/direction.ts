import { Children, type ReactNode } from 'react';

/** Embeddings, overrides and isolates. The plain marks that right-to-left prose needs reorder nothing, and stay. */
const reordering = /[\u202A-\u202E\u2066-\u2069]/g;

/** Stored text is read in the order in which an agent reads it, so what would reorder it becomes a visible mark. */
export function inOrder(text: string): string {
  return text.replaceAll(reordering, '\uFFFD');
}

export function childrenInOrder(children: ReactNode): ReactNode {
  return Children.map(children, (child) => (typeof child === 'string' ? inOrder(child) : child));
}
