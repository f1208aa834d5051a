import { isDeepStrictEqual } from 'node:util';
import { languageChanged, ownersLanguage, type Translated } from '#core/identity/owner/language.ts';
import type { Reaction } from '#core/kernel/dispatch/call.ts';
import { telarAuthor } from '#core/loom/authorship/author.ts';
import type { Reader } from '#db/store.ts';
import type { Card } from '#shared/cards.ts';
import { cardOf, changeCard } from './cards.ts';
import { requireNode } from './rows.ts';

/** Has cards that Telar keeps follow the owner's language. A field that somebody has edited stays as it is. */
export function rewording(
  texts: Translated<Partial<Card>>,
  idsIn: (db: Reader) => (string | undefined)[],
): Reaction {
  return languageChanged.on((call, { former }) => {
    const { db } = call;
    for (const node of idsIn(db).flatMap((id) => (id === undefined ? [] : requireNode(db, id)))) {
      const card = cardOf(db, node);
      const untouched = Object.entries(texts[ownersLanguage(db)]).filter(([field]) =>
        isDeepStrictEqual(card[field as keyof Card], texts[former][field as keyof Card]),
      );
      changeCard(call, node, Object.fromEntries(untouched), { author: telarAuthor });
    }
  });
}
