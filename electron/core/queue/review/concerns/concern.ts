import type { Concern } from '#shared/operations/queue/review.ts';
import type { Message } from '#shared/wording.ts';

export function concern(
  kind: Concern['kind'],
  { text, wording }: Message,
  path?: string,
  line?: number,
): Concern {
  return { kind, path, line, text, wording };
}
