import { Occasion } from '#core/kernel/dispatch/occasion.ts';
import type { Row } from '#db/tables.ts';
import type { Link } from '#shared/cards.ts';
import type { NodeRow } from './rows.ts';

// The loom knows cards and links. What an edit means for readiness and claims is the queue's to say.

export const cardAdded = new Occasion<NodeRow>();
export const cardEditing = new Occasion<NodeRow>();
/** It gives the card as it stood before the edit. */
export const cardEdited = new Occasion<NodeRow>();
export const cardRetiring = new Occasion<NodeRow>();
export const cardMoving = new Occasion<NodeRow>();
export const lineLogged = new Occasion<Row<'log'>>();
export const linkAdded = new Occasion<{ source: NodeRow; relation: Link['relation']; target: NodeRow }>();
export const linkRemoved = new Occasion<Link>();
export const workReplaced = new Occasion<{ old: NodeRow; successor: NodeRow }>();
