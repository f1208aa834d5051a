import type { catalogues as english } from '#shared/messages/catalogues.ts';
import * as kernel from './kernel.ts';

export const catalogues = { kernel } satisfies Record<keyof typeof english, unknown>;
