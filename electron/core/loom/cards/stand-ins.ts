import { ownersLanguage } from '#core/identity/owner/language.ts';
import { requireOwner } from '#core/identity/owner/owner.ts';
import type { Call, Reaction } from '#core/kernel/dispatch/call.ts';
import { telarAuthor } from '#core/loom/authorship/author.ts';
import { insertLink } from '#core/loom/links/links.ts';
import { query } from '#db/query.ts';
import { createNode } from './cards.ts';
import { rewording } from './rewording.ts';
import { requireNode } from './rows.ts';

// The owner and each project have a card, so that other cards can be linked to them. Both return its id.

const ownerTexts = { en: { role: 'Owner' }, es: { role: 'Propietario' } };
const projectTexts = {
  en: { body: 'The files of this project, in your own working tree.' },
  es: { body: 'Los archivos de este proyecto, en tu propia copia de trabajo.' },
};

export const standInReactions: Reaction[] = [
  rewording(ownerTexts, (db) => [requireOwner(db).person]),
  rewording(projectTexts, (db) =>
    db.all(query.selectFrom('projects').select('resource')).map(({ resource }) => resource),
  ),
];

export function createOwnerCard(call: Call, name: string): string {
  const card = { title: name, ...ownerTexts[ownersLanguage(call.db)] };
  return createNode(call, { type: 'person', project: null, author: telarAuthor, card }).id;
}

export function createProjectCard(call: Call, project: string, name: string, container?: string): string {
  const card = {
    title: name,
    ...projectTexts[ownersLanguage(call.db)],
    environment: 'development',
  } as const;
  const resource = createNode(call, { type: 'resource', project, author: telarAuthor, card });
  // The rules that govern the outer folder reach this one by the link.
  if (container !== undefined) insertLink(call, requireNode(call.db, container), 'contains', resource);
  return resource.id;
}
