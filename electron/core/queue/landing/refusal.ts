import { TelarError } from '#shared/errors.ts';
import type { Message } from '#shared/wording.ts';

/** Whatever stops a landing has left every branch and file as it was. */
export const cannotLand = (why: Message, hint?: string): TelarError => new TelarError('conflict', why, hint);
