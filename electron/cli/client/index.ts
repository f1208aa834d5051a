// What the npm package exports. scripts/client-types.ts writes its declarations from the contracts.
import type { Input, OperationName, Reply } from '#shared/operations/index.ts';
import { call } from './call-core.ts';

export { TelarError } from '#shared/errors.ts';

export interface Connection {
  session?: string;
  token?: string;
  cwd?: string;
}

export type Client = <Name extends OperationName>(
  operation: Name,
  input: Input<Name>,
  options?: { idempotencyKey?: string },
) => Promise<Reply<Name>>;

export function connect({ session = 'script', token, cwd = process.cwd() }: Connection = {}): Client {
  const identity = token === undefined ? { session, cwd } : { bearer: token, cwd };
  return (operation, input, options) => call(operation, input, { ...options, identity });
}
