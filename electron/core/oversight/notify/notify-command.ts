import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { homedir } from 'node:os';
import { remoteAddress } from '#core/identity/owner/remote-address.ts';
import { enqueue, queuedJobs, removeJob, type JobKind, type JobTools } from '#core/kernel/background/jobs.ts';
import type { Reaction } from '#core/kernel/dispatch/call.ts';
import { ownerNeeded } from '#core/kernel/dispatch/occasions.ts';
import { setting } from '#db/settings.ts';
import type { WaitingEvent } from '#shared/events.ts';
import { minute } from '#shared/time.ts';

export const notifyCommand = setting<string>('notify command');

interface Notification extends Omit<WaitingEvent, 'type'> {
  /** How many later ones it also stands for. */
  others: number;
}

/** Cancelling one blocker can put hundreds on hold. Past this many in the queue, they are summed up. */
const mostQueued = 10;

/** To hear of something twice is better than never, so one that was cut short is sent again. */
export const notifying: JobKind<Notification> = { name: 'notify', atOnce: 4, run: send, recover: send };

export const notifyReaction: Reaction = ownerNeeded.on((call, { kind, id, work }) => {
  if (!notifyCommand.read(call.db)) return;
  const last = queuedJobs(call.db, notifying)[mostQueued - 1];
  if (last === undefined) return enqueue(call, notifying, { kind, id, work, others: 0 });
  removeJob(call, last.key);
  enqueue(call, notifying, { ...last.intent, others: last.intent.others + 1 });
});

/** The command is told ids alone, and through its environment: no agent's text reaches a shell or a phone. */
async function send({ kind, id, work, others }: Notification, { db }: JobTools): Promise<void> {
  const command = notifyCommand.read(db);
  if (!command) return;
  const first = id === work ? `${work} waits for you: ${kind}.` : `${id}, for ${work}, waits for you.`;
  const message = others === 0 ? first : `${first} So ${others === 1 ? 'does' : 'do'} ${others} more.`;
  const { ELECTRON_RUN_AS_NODE: _asNode, ...inherited } = process.env;
  const remote = remoteAddress.read(db)?.url;
  const link = remote ? `${remote}/?open=${id}` : '';
  const env = {
    ...inherited,
    TELAR_MESSAGE: message,
    TELAR_LINK: link,
    TELAR_KIND: kind,
    TELAR_ID: id,
    TELAR_WORK: work,
  };
  const child = spawn(command, {
    shell: true,
    cwd: homedir(),
    env,
    stdio: 'ignore',
    timeout: minute,
    windowsHide: true,
  });
  child.unref();
  const [code, signal] = (await once(child, 'close')) as [number | null, string | null];
  if (code !== 0) throw new Error(`the notify command ended with ${code ?? signal}.`);
}
