import { kernel } from './kernel.ts';

/** A key begins with its catalogue's name here, as in `loom.noSuchCard`. The Spanish is in renderer/ui/messages. */
export const catalogues = { kernel };
