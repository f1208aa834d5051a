import { writeFileSync } from 'node:fs';
import { call, callCore } from './call-core.ts';
import { homeFile } from './home.ts';
import { currentIdentity, type Identity } from './identity.ts';

/** Signs in for the length of `act`. The bearer never leaves this process. */
export async function asOwner<Result>(
  pin: string,
  act: (identity: Identity) => Promise<Result>,
): Promise<Result> {
  const { token } = await call('owner.login', { pin }, { identity: {} });
  const identity = { bearer: token, cwd: currentIdentity().cwd };
  noteSessionBus();
  try {
    return await act(identity);
  } finally {
    await signOut(identity);
  }
}

/** The owner's terminal knows the way to the keyring, which the core may not. */
function noteSessionBus(): void {
  const bus = process.env.DBUS_SESSION_BUS_ADDRESS;
  try {
    if (bus) writeFileSync(homeFile('sessionBus'), bus, { mode: 0o600 });
  } catch {
    // A full disk must not keep the owner from making a backup elsewhere.
  }
}

export async function signOut(identity: Identity): Promise<void> {
  // If the core is gone, so is the bearer.
  await callCore('owner.logout', {}, { identity, patience: 0, autostart: false }).catch(() => {});
}
