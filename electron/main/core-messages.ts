import type { PageRequest } from '#shared/bridge.ts';
import type { Failure, Outcome } from '#shared/errors.ts';
import type { LoomEvent } from '#shared/events.ts';

export type ToCore = { type: 'call'; id: number; call: PageRequest } | { type: 'stop' };

export type FromCore =
  | { type: 'running' }
  | { type: 'failed'; failure: Failure }
  | { type: 'outcome'; id: number; outcome: Outcome }
  | { type: 'event'; event: LoomEvent }
  | { type: 'stopped' };
