import { runOperation } from './operation.ts';

export function run(args: string[]): Promise<number> {
  return runOperation('session.prime', args);
}
