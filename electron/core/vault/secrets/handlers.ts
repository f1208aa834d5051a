import type { Guard } from '#core/guard/check.ts';
import type { Handlers, Stage } from '#core/kernel/dispatch/call.ts';
import { purge, redact } from '#core/vault/redaction/redact.ts';
import { query } from '#db/query.ts';
import type { Store } from '#db/store.ts';
import { TelarError } from '#shared/errors.ts';
import { shortestMasked } from '#shared/limits.ts';
import type { Output } from '#shared/operations/index.ts';
import type { secretOperations } from '#shared/operations/vault/secrets.ts';
import { minute } from '#shared/time.ts';
import { prepareAccess } from './access.ts';
import { readEnvFile } from './env-file.ts';
import { listHistory, listOnResource, listSecrets } from './listing.ts';
import { readSecret, recordEvent, requireSecret, vaultId } from './secrets.ts';
import { statusOf } from './status.ts';
import { importSecrets, storeSecret, warnIfShort } from './storing.ts';
import type { Vault } from './vault.ts';

const nodesNamed = 100;

export function secretHandlers(vault: Vault, guard: Guard, store: Store): Handlers<typeof secretOperations> {
  async function prepareRedaction(stage: Stage, value: string): Promise<() => Output<'vault.redact'>> {
    const { places, nodes } = await stage.write((call) => {
      const redaction = redact(store, call.db, value);
      call.changed(vaultId, ...redaction.nodes);
      return redaction;
    });
    const warnings = purge(store)
      ? []
      : [
          'Another program is reading loom.db, so the old text is still in its log. Close it and redact again.',
        ];
    return () => ({ places, nodes: nodes.slice(0, nodesNamed), warnings });
  }

  return {
    'vault.status': ({ db }) => statusOf(db, vault),

    'vault.open': {
      async prepare(stage, { pin, minutes }) {
        await vault.inTurn(async () => {
          const keys = await vault.keysFor(stage, pin);
          await stage.write((call) => vault.open(call, keys, call.now + Math.ceil(minutes * minute)));
        });
        return ({ db }) => statusOf(db, vault);
      },
    },

    'vault.lock'(call) {
      vault.lock(call);
      return statusOf(call.db, vault);
    },

    'vault.suspend'(call) {
      vault.lock(call);
      return {};
    },

    'vault.redact': { prepare: (stage, { value }) => prepareRedaction(stage, value) },

    'secret.redact': {
      prepare(stage, { name }) {
        const value = stage.read((call) => readSecret(call.db, vault.unlocked(call), name));
        if (value.trim().length >= shortestMasked.inLoom) return prepareRedaction(stage, value);
        throw new TelarError(
          'invalid',
          `${name} is too short to be told from ordinary text. Nothing was changed.`,
        );
      },
    },

    'secret.put'(call, { name, value, resource }) {
      if (resource !== undefined) listOnResource(call, resource, [name]);
      return { name, version: storeSecret(call, vault, name, value), warnings: warnIfShort(name, value) };
    },

    'secret.import': {
      async prepare(_stage, input) {
        const file = await readEnvFile(input.path);
        return (call) => importSecrets(call, vault, file, input);
      },
    },

    'secret.get': {
      async prepare(stage, { name, command }) {
        if (stage.actor.kind === 'owner') {
          return (call) => {
            recordEvent(call, name, 'shown');
            return { value: readSecret(call.db, vault.unlocked(call), name) };
          };
        }
        // An approval is for a command, so a bare request is put to the owner as one.
        const use = { command: command ?? `use-secret ${name}`, secrets: [name] };
        const granted = await stage.write(await prepareAccess(stage, guard, vault, use));
        if (granted instanceof TelarError) throw granted;
        return () => ({ value: granted[name] ?? '' });
      },
    },

    'secret.remove'(call, { name }) {
      const { key } = requireSecret(call.db, vault.unlocked(call).vault, name);
      call.db.run(query.deleteFrom('secrets').where('key', '=', key));
      recordEvent(call, name, 'removed');
      return {};
    },

    'secret.list': listSecrets,
    'secret.history': listHistory,
  };
}
