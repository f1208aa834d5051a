import { spawn } from 'node:child_process';
import { homedir } from 'node:os';
import type { Listener } from '#core/kernel/dispatch/event-bus.ts';
import { setting } from '#db/settings.ts';
import type { Reader } from '#db/store.ts';
import { minute } from '#shared/time.ts';

export const notifyCommand = setting<string>('notify command');

/** Cancelling one blocker can put hundreds on hold, and the owner needs to hear of it only once. */
const mostAtOnce = 4;

/** The command is told ids alone, and through its environment: no agent's text reaches a shell or a phone. */
export function runNotifyCommand(db: Reader): Listener {
  let running = 0;
  return (event) => {
    if (event.type !== 'waiting' || running >= mostAtOnce) return;
    const command = notifyCommand.read(db);
    if (!command) return;
    const { kind, id, work } = event;
    const message = id === work ? `${work} waits for you: ${kind}.` : `${id}, for ${work}, waits for you.`;
    const { ELECTRON_RUN_AS_NODE: _asNode, ...inherited } = process.env;
    const env = { ...inherited, TELAR_MESSAGE: message, TELAR_KIND: kind, TELAR_ID: id, TELAR_WORK: work };
    running += 1;
    spawn(command, { shell: true, cwd: homedir(), env, stdio: 'ignore', timeout: minute, windowsHide: true })
      .on('error', (error) => console.error('The notify command could not start:', error.message))
      .on('close', (code) => {
        running -= 1;
        if (code !== 0) console.error(`The notify command ended with ${code}.`);
      })
      .unref();
  };
}
