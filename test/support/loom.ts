import { writeFileSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { contractOf } from '#core/kernel/dispatch/admit.ts';
import type { CallRequest } from '#core/kernel/dispatch/parts.ts';
import { RemotePort } from '#core/server/remote/port.ts';
import { assemble } from '#core/server/runtime/assemble.ts';
import { Backups } from '#core/upkeep/backups/backups.ts';
import { openStore } from '#db/open.ts';
import { unwrap, type Failure } from '#shared/errors.ts';
import type { LoomEvent } from '#shared/events.ts';
import type { Input, OperationName, Reply } from '#shared/operations/index.ts';
import { proposalReceipt } from '#shared/operations/oversight/proposals.ts';
import { scratchFolder } from './scratch.ts';

export const pin = 'correct horse';
export const key = 'the-key';
export const scryptCost = { N: 16, r: 1, p: 1 };

let newLoom: Buffer | undefined;

/** Migrating takes longer than most tests do, so each starts from a copy of one new loom. */
function createLoom(file: string) {
  if (newLoom) return writeFileSync(file, newLoom);
  openStore(file).close();
  newLoom = readFileSync(file);
}

class TestClock {
  #now = Date.now();
  #pause = 0;
  now = () => this.#now;

  advance(milliseconds: number) {
    this.#now += milliseconds;
  }

  /** Time passes while the machine sleeps. */
  sleep(milliseconds: number) {
    this.#now += milliseconds;
    this.#pause += milliseconds;
  }

  takePause() {
    const pause = this.#pause;
    this.#pause = 0;
    return pause;
  }
}

export interface TestCaller {
  /** The reply, as JSON carries it. A failure throws. */
  <Name extends OperationName>(
    operation: Name,
    input?: Input<Name>,
    idempotencyKey?: string,
  ): Promise<Reply<Name>>;
  /** The failure. A reply throws. */
  fails(operation: string, input?: unknown, idempotencyKey?: string): Promise<Failure>;
}

export type TestLoom = Awaited<ReturnType<typeof openLoom>>;

/** A core on real SQLite, with an owner and a clock that the test moves, called through `dispatch`. */
export async function openLoom({
  useKeychain = false,
  home = scratchFolder(),
  configFolder = scratchFolder(),
} = {}) {
  const clock = new TestClock();
  const events: LoomEvent[] = [];
  /** The topics that a window would have been told to read again. */
  const refreshed: string[] = [];

  function start() {
    const file = join(home, 'loom.db');
    if (!existsSync(file)) createLoom(file);
    const store = openStore(file);
    // No test here outlives a power cut, and syncing would be most of the time that they take.
    store.connection.pragma('synchronous = OFF');
    const remote = new RemotePort();
    const dispatcher = assemble({
      home,
      configFolder,
      remote,
      commandFile: join(import.meta.dirname, '../../dist/cli/telar.cjs'),
      store,
      backups: new Backups(home, store),
      clock,
      key,
      scryptCost,
      useKeychain,
      host: 'headless',
      requestStop() {},
    });
    dispatcher.events.subscribe((event) =>
      event.type === 'refresh' ? refreshed.push(...event.topics) : events.push(event),
    );
    return { store, dispatcher, remote, attached: remote.attach(dispatcher) };
  }

  let core = start();
  async function stop() {
    await core.attached;
    await core.dispatcher.drain();
    await core.remote.close();
    core.store.close();
  }
  let isClosed = false;
  onTestFinished(() => (isClosed ? undefined : stop()));

  function caller(request: () => Pick<CallRequest, 'credential' | 'cwd'>): TestCaller {
    const send = (operation, input, idempotencyKey) =>
      core.dispatcher.dispatch({
        operation,
        input: input === undefined ? {} : input,
        idempotencyKey,
        ...request(),
      });
    const call = async (operation, input, idempotencyKey) => {
      const reply = JSON.parse(JSON.stringify(unwrap(await send(operation, input, idempotencyKey))));
      // Every reply in every test is held to its contract.
      const { output } = contractOf(operation);
      const shape = reply.proposal ? output.partial().extend({ proposal: proposalReceipt }) : output;
      expect(reply).toEqual({ ...shape.parse(reply), notices: reply.notices });
      return reply;
    };
    const fails = async (operation, input, idempotencyKey) => {
      const outcome = await send(operation, input, idempotencyKey);
      if (outcome.ok)
        throw new Error(`${operation} should have failed, but gave ${JSON.stringify(outcome.reply)}`);
      return outcome.error;
    };
    return Object.assign(call, { fails });
  }

  const window = caller(() => ({ credential: { via: 'window' } }));
  let { token } = await window('owner.init', { name: 'Owner', pin });

  return {
    home,
    configFolder,
    clock,
    events,
    refreshed,
    window,
    stranger: caller(() => ({ credential: { via: 'http' } })),
    owner: caller(() => ({ credential: { via: 'window', bearer: token } })),
    agent: (session = 'a', cwd?: string) =>
      caller(() => ({ credential: { via: 'http', bearer: key, session }, cwd })),
    bearing: (bearer: string, cwd?: string) => caller(() => ({ credential: { via: 'http', bearer }, cwd })),
    get store() {
      return core.store;
    },
    get dispatcher() {
      return core.dispatcher;
    },
    /** Leaves the folders to another process. */
    async close() {
      isClosed = true;
      await stop();
    },
    /** Stops the core, lets `downtime` pass, starts another and signs the owner in again. `left` gives the database that a kill left. */
    async restart(downtime = 0, left?: () => Buffer) {
      await stop();
      if (left) writeFileSync(join(home, 'loom.db'), left());
      clock.advance(downtime);
      core = start();
      ({ token } = await window('owner.login', { pin }));
    },
  };
}

export async function createWork(caller: TestCaller, card: Partial<Input<'node.create'>> = {}) {
  return (await caller('node.create', { type: 'work', title: 'Some work', ...card })).id;
}

export async function createRule(caller: TestCaller, card: Partial<Input<'node.create'>> = {}) {
  return (await caller('node.create', { type: 'rule', title: 'Some rule', verification: 'Look', ...card }))
    .id;
}

export const done = { result: 'Done', verification: 'Look' };

export function idsOf({ items }: { items: { id: string }[] }) {
  return items.map(({ id }) => id);
}
