// What `telar hook` loads when the core has not answered for it. All of it runs on any Node.

export { inBash, passesOffline } from '#core/guard/offline.ts';
export type { Adapter, Answer, CheckInput, HookEvent } from '../adapters/adapter.ts';
export { UnknownEvent } from '../adapters/events.ts';
export { answerFrequent, isFrequent, type Ask } from './answer.ts';
export { arrive, type Arrival } from './arrival.ts';
