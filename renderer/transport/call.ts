import { unwrap, type Outcome } from '#shared/errors.ts';
import type { Input, OperationName, Reply } from '#shared/operations/index.ts';
import { createObservable } from './observable.ts';
import { transport } from './transport.ts';

/** `lapsed`: the token ended, as it does with the core, while a screen was open. */
export type SignIn = { phase: 'out' | 'lapsed' } | { phase: 'in'; token: string };

/** The token is kept here and nowhere else, so it never reaches the disk. */
export const signIn = createObservable<SignIn>({ phase: 'out' });

export function nextToken(): Promise<string> {
  return new Promise((resolve) => {
    const check = (): void => {
      const state = signIn.get();
      if (state.phase !== 'in') return;
      stop();
      resolve(state.token);
    };
    const stop = signIn.subscribe(check);
    check();
  });
}

type BeforeSignIn =
  | 'core.greeting'
  | 'core.status'
  | 'backup.inherit'
  | `owner.${'init' | 'login' | 'recover' | 'resetPin'}`;

export async function callWithoutSignIn<Name extends BeforeSignIn>(
  operation: Name,
  input: Input<Name>,
): Promise<Reply<Name>> {
  return unwrap((await transport.call({ operation, input })) as Outcome<Reply<Name>>);
}

/** Calls as the owner. When the token has lapsed, the call waits for the PIN and then goes on. */
export async function send<Name extends OperationName>(
  operation: Name,
  input: Input<Name>,
  idempotencyKey?: string,
): Promise<Outcome<Reply<Name>>> {
  const bearer = await nextToken();
  const outcome = await transport.call({ operation, input, bearer, idempotencyKey });
  if (outcome.ok || outcome.error.code !== 'unauthenticated') return outcome as Outcome<Reply<Name>>;
  const state = signIn.get();
  if (state.phase === 'in' && state.token === bearer) signIn.set({ phase: 'lapsed' });
  return send(operation, input, idempotencyKey);
}

export async function call<Name extends OperationName>(
  operation: Name,
  input: Input<Name>,
  idempotencyKey?: string,
): Promise<Reply<Name>> {
  return unwrap(await send(operation, input, idempotencyKey));
}

/** A wrong PIN is refused just as a lapsed token is. So the token is tried first, and the PIN only once. */
export async function callWithPin<Name extends OperationName>(
  operation: Name,
  input: Input<Name> & { pin: string },
): Promise<Reply<Name>> {
  await call('vault.status', {});
  return unwrap(
    (await transport.call({ operation, input, bearer: await nextToken() })) as Outcome<Reply<Name>>,
  );
}
