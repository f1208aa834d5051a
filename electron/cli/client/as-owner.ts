import { call, callCore } from './call-core.ts';
import { currentIdentity, type Identity } from './identity.ts';

/** Signs in for the length of `act`. The bearer never leaves this process. */
export async function asOwner<Result>(
  pin: string,
  act: (identity: Identity) => Promise<Result>,
): Promise<Result> {
  const { token } = await call('owner.login', { pin }, { identity: {} });
  const identity = { bearer: token, cwd: currentIdentity().cwd };
  try {
    return await act(identity);
  } finally {
    await signOut(identity);
  }
}

export async function signOut(identity: Identity): Promise<void> {
  // If the core is gone, so is the bearer.
  await callCore('owner.logout', {}, { identity, patience: 0, autostart: false }).catch(() => {});
}
