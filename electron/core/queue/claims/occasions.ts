import { Occasion } from '#core/kernel/dispatch/occasion.ts';
import type { Row } from '#db/tables.ts';

/** A claim has run out or been taken away, and its holder did not let go of it. */
export const claimLost = new Occasion<Row<'leases'>>();
