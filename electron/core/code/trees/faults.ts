import { causeOf, toFailure } from '#shared/errors.ts';
import { quoted } from '#shared/messages/say.ts';
import type { Message } from '#shared/wording.ts';

/** For `catch`, where a tree that cannot be read or stored is reported and the call goes on. A core that stops is no such case. */
export function faultIn(thrown: unknown): Message {
  if (toFailure(thrown).code === 'unreachable') throw thrown;
  return quoted(causeOf(thrown));
}
