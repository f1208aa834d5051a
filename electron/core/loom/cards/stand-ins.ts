import type { Call } from '#core/kernel/dispatch/call.ts';
import { telarAuthor } from '#core/loom/authorship/author.ts';
import { insertLink } from '#core/loom/links/links.ts';
import { createNode } from './cards.ts';
import { requireNode } from './rows.ts';

// The owner and each project have a card, so that other cards can be linked to them. Both return its id.

export function createOwnerCard(call: Call, name: string): string {
  const card = { title: name, role: 'Owner' };
  return createNode(call, { type: 'person', project: null, author: telarAuthor, card }).id;
}

export function createProjectCard(call: Call, project: string, name: string, container?: string): string {
  const card = {
    title: name,
    body: 'The files of this project, in your own working tree.',
    environment: 'development',
  } as const;
  const resource = createNode(call, { type: 'resource', project, author: telarAuthor, card });
  // The rules that govern the outer folder reach this one by the link.
  if (container !== undefined) insertLink(call, requireNode(call.db, container), 'contains', resource);
  return resource.id;
}
