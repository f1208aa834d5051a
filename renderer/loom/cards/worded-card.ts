import { worded } from '#renderer/ui/messages/words.ts';
import type { Card } from '#shared/cards.ts';
import { storedWording } from '#shared/messages/stored.ts';
import type { Wording } from '#shared/wording.ts';

/** A card whose result, if it is the one that Telar worded, is in the window's language. */
export function wordedCard(card: Card, resultWording: Wording | undefined): Card {
  const { result } = card;
  return result ? { ...card, result: worded(result, storedWording(result, resultWording)) } : card;
}
