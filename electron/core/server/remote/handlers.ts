import type { Keyring } from '#core/identity/owner/keyring.ts';
import { requireOwner } from '#core/identity/owner/owner.ts';
import { remoteAddress } from '#core/identity/owner/remote-address.ts';
import type { Call, Handlers, ReadCall } from '#core/kernel/dispatch/call.ts';
import { TelarError } from '#shared/errors.ts';
import { say } from '#shared/messages/say.ts';
import type { Remote, remoteOperations } from '#shared/operations/server/remote.ts';
import { iso } from '#shared/time.ts';
import type { RemotePort } from './port.ts';

/** A name of this machine would be let in at the agents' port too. */
function originOf(given: string): string {
  const url = URL.parse(given);
  if (url?.protocol !== 'https:') throw new TelarError('invalid', say('remote.notHttps'));
  if (url.href !== `${url.origin}/` || /^(localhost|127\.[\d.]+|\[::1\])$/.test(url.hostname))
    throw new TelarError('invalid', say('remote.notAnOrigin'));
  return url.origin;
}

export function remoteHandlers(port: RemotePort, keyring: Keyring): Handlers<typeof remoteOperations> {
  function present({ db, now }: ReadCall): Remote {
    // Sign-ins are in no table. Reading the owner's row makes a window ask again when they change.
    requireOwner(db);
    return {
      ...remoteAddress.read(db),
      problem: port.problem?.text,
      problemWording: port.problem?.wording,
      signIns: keyring.remoteSignIns(now).map(({ id, device, startedAt, expiresAt }) => ({
        id,
        device,
        startedAt: iso(startedAt),
        expiresAt: iso(expiresAt),
      })),
    };
  }

  function keep(call: Call, address: { url: string; port: number } | null): void {
    if (address?.url !== remoteAddress.read(call.db)?.url) keyring.endRemoteSignIns(() => true);
    remoteAddress.write(call.db, address);
    call.changed('owner');
  }

  return {
    'remote.set': {
      async prepare(stage, { url: given }) {
        const url = given === null ? undefined : originOf(given);
        if (url === undefined) await stage.write((call) => keep(call, null));
        else await port.open((opened) => stage.write((call) => keep(call, { url, port: opened })));
        await port.follow();
        return present;
      },
    },

    'remote.get': present,

    'remote.end'(call, { id }) {
      if (id !== undefined && !keyring.remoteSignIns(call.now).some((signIn) => signIn.id === id))
        throw new TelarError('not_found', say('kernel.notFound', { id }), 'telar remote get --owner');
      keyring.endRemoteSignIns((signIn) => signIn.id === (id ?? signIn.id));
      call.changed('owner');
      return present(call);
    },
  };
}
