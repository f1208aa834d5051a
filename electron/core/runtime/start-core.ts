import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { heartbeat, systemClock } from '#core/dispatch/clock.ts';
import type { CallRequest, Dispatcher } from '#core/dispatch/dispatcher.ts';
import type { Listener } from '#core/dispatch/event-bus.ts';
import { listen, type Listening } from '#core/http/server.ts';
import { standardCost } from '#core/owner/sealing.ts';
import { openStore } from '#db/open.ts';
import { messageOf, TelarError, type Outcome } from '#shared/errors.ts';
import { configFolder, dataFiles, type Endpoint, type Runtime } from '#shared/folders.ts';
import { assemble } from './assemble.ts';
import { lastAddress, prepareHome, thisMachine, writeRecord, type Address } from './home.ts';
import { lockHome, takeOver } from './takeover.ts';

export interface CoreOptions {
  host: 'window' | 'headless';
  /** Default, and 0: the port of last time if it is free, else any. */
  port?: number;
}

export interface RunningCore {
  url: string;
  home: string;
  dispatch(request: CallRequest): Promise<Outcome>;
  subscribe(listener: Listener): () => void;
  stop(): Promise<void>;
  /** Resolves when the core has stopped, whoever asked for it. */
  stopped: Promise<void>;
}

/** Starts the one process that writes: the same in the app's utility process and in `telar serve`. */
export async function startCore({ host, port }: CoreOptions): Promise<RunningCore> {
  const home = prepareHome();
  const undo: (() => unknown)[] = [];
  const unwind = async (): Promise<void> => {
    for (const step of undo.toReversed()) await step();
  };
  const stopRequest = Promise.withResolvers<void>();

  try {
    const lock = host === 'window' ? await takeOver(home) : lockHome(home);
    undo.push(() => lock.release());
    undo.push(() => rmSync(join(home, dataFiles.endpoint), { force: true }));
    const store = openStore(join(home, dataFiles.database));
    undo.push(() => store.close());

    const { key, port: lastPort } = lastAddress(home);
    const dispatcher = assemble({
      home,
      host,
      store,
      key,
      clock: systemClock(),
      configFolder: configFolder(thisMachine()),
      scryptCost: standardCost,
      requestStop: () => void setImmediate(stopRequest.resolve),
    });
    const server = await listenOn(dispatcher, port, lastPort);
    undo.push(() => server.close());
    undo.push(() => dispatcher.drain());
    const ticking = setInterval(() => void dispatcher.tick().catch(console.error), heartbeat);
    undo.push(() => clearInterval(ticking));

    const url = `http://127.0.0.1:${server.port}`;
    writeRecord(home, 'runtime', { executable: process.execPath } satisfies Runtime);
    writeRecord(home, 'address', { port: server.port, key } satisfies Address);
    writeRecord(home, 'endpoint', { url, key, pid: process.pid } satisfies Endpoint);

    const stopped = stopRequest.promise.then(unwind);
    return {
      url,
      home,
      stopped,
      dispatch: (request) => dispatcher.dispatch(request),
      subscribe: (listener) => dispatcher.events.subscribe(listener),
      stop() {
        stopRequest.resolve();
        return stopped;
      },
    };
  } catch (error) {
    await unwind();
    throw error;
  }
}

async function listenOn(
  dispatcher: Dispatcher,
  asked: number | undefined,
  lastPort: number,
): Promise<Listening> {
  try {
    return await listen(dispatcher, asked || lastPort);
  } catch (error) {
    if (!asked) return listen(dispatcher, 0);
    throw new TelarError(
      'conflict',
      `Port ${asked} cannot be used: ${messageOf(error)}.`,
      'Use --port 0 for any free port.',
    );
  }
}
