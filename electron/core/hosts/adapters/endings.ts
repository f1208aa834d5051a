import type { CommandOutcome } from '#shared/vocabulary.ts';
import type { Ended, Fields } from './adapter.ts';

/** Reads how a tool ended from the event after it. Where the host does not say, it gives no outcome. */
export type EndingReader = (event: Fields) => Omit<Ended, 'command'>;

export function outcomeOf(exitCode: unknown): CommandOutcome {
  if (typeof exitCode !== 'number') return 'unknown';
  return exitCode === 0 ? 'passed' : 'failed';
}

export const joined = (...outputs: unknown[]): string =>
  outputs.filter((output) => typeof output === 'string' && output !== '').join('\n');

export const isFailureEvent = (event: Fields): boolean => /failure$/i.test(String(event.hook_event_name));
