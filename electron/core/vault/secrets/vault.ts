import type { KeyObject } from 'node:crypto';
import pLimit from 'p-limit';
import { checkPin } from '#core/identity/owner/pin.ts';
import type { ScryptCost } from '#core/identity/owner/sealing.ts';
import type { Call, ReadCall, Stage } from '#core/kernel/dispatch/call.ts';
import { Slices } from '#core/kernel/dispatch/slices.ts';
import { query } from '#db/query.ts';
import { TelarError } from '#shared/errors.ts';
import { say } from '#shared/messages/say.ts';
import { currentVault, newDataKey, unwrapDataKey, wrapDataKey } from './data-key.ts';
import { KnownValues, type Secret } from './known-values.ts';
import { Loans } from './loans.ts';
import { newLocalSecret, type Keeping, type LocalSecret } from './local-secret.ts';
import { reseal, secretsOf, unsealValue, vaultId, type Unlocked } from './secrets.ts';

interface Opening extends Unlocked {
  until: number;
  known: KnownValues;
}

/** All that the right PIN gives on the right machine. */
export interface Keys extends Unlocked {
  signingKey: KeyObject;
  local: LocalSecret;
}

/** The data key while the vault is open. It is in memory alone, so a core that ends takes it along. */
export class Vault {
  readonly keeping: Keeping;
  readonly cost: ScryptCost;
  /** Work on keys reads a row, derives for a while, and writes. Two at once could each create or rewrap a vault. */
  readonly inTurn = pLimit(1);
  readonly loans = new Loans();
  #opening: Opening | undefined;

  constructor(keeping: Keeping, cost: ScryptCost) {
    this.keeping = keeping;
    this.cost = cost;
  }

  get locksAt(): number | undefined {
    return this.#opening?.until;
  }

  /** The values to mask; undefined while the vault is locked. */
  get known(): KnownValues | undefined {
    return this.#opening?.known;
  }

  /** Checks the PIN first, so that no later failure is taken for a wrong one. Creates the vault if there is none. */
  async keysFor(stage: Stage, pin: string): Promise<Keys> {
    const signingKey = await checkPin(stage, pin);
    const row = stage.read(({ db }) => currentVault(db));
    if (row === undefined) return { signingKey, ...(await this.#create(stage, pin)) };
    const unwrapped = await unwrapDataKey(row, pin, this.keeping);
    if (unwrapped !== undefined) return { signingKey, vault: row.key, ...unwrapped };
    throw new TelarError(
      'vault_locked',
      say('vault.keyDamaged'),
      'Restore a backup, or use the recovery key or the shares: telar recover',
    );
  }

  async open(stage: Stage, { vault, dataKey }: Unlocked, milliseconds: number): Promise<KnownValues> {
    // If it is open already, a secret that is stored meanwhile is learnt there.
    const known = this.known ?? new KnownValues();
    const stored = stage.read(({ db }) => secretsOf(db, vault));
    const values = await new Slices(stage).map(stored, (row): Secret => [
      row.name,
      unsealValue(dataKey, row) ?? '',
    ]);
    await known.learnInSlices(stage, values);
    await stage.write((call) => {
      this.#opening = { vault, dataKey, until: call.now + milliseconds, known };
      call.changed(vaultId);
    });
    return known;
  }

  /** It locks, so that no key in memory can be other than the stored one, should the transaction fail. */
  rekey(call: Call, former: Unlocked, dataKey: Buffer): void {
    reseal(call.db, former, dataKey);
    this.lock(call);
  }

  lock(call: Pick<Call, 'changed'>): void {
    if (this.#opening === undefined) return;
    this.#opening.dataKey.fill(0);
    this.#opening = undefined;
    call.changed(vaultId);
  }

  /** Runs before every call, so no call finds the vault open past its time. */
  lockIfDue(call: Call): void {
    if (this.#opening !== undefined && call.now >= this.#opening.until) this.lock(call);
  }

  unlocked({ actor }: ReadCall): Unlocked {
    if (this.#opening !== undefined) return this.#opening;
    const how = 'in the window, or with: telar vault open --owner';
    throw new TelarError(
      'vault_locked',
      say('vault.locked'),
      actor.kind === 'owner' ? `Open it ${how}` : `Ask the owner to open it. They do so ${how}`,
    );
  }

  async #create(stage: Stage, pin: string): Promise<Omit<Keys, 'signingKey'>> {
    const dataKey = newDataKey();
    const local = await newLocalSecret(this.keeping);
    const wrapped = await wrapDataKey(dataKey, pin, local, this.cost);
    const { key } = await stage.write(({ db }) =>
      db.returning(query.insertInto('vaults').values(wrapped).returning('key')),
    );
    return { vault: key, dataKey, local };
  }
}
