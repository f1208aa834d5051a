import type { z } from 'zod';
import { admitPath } from '#core/kernel/disk/given-path.ts';
import type { CallerKind, Contract } from '#shared/contract.ts';
import { TelarError } from '#shared/errors.ts';
import { say } from '#shared/messages/say.ts';
import { contracts } from '#shared/operations/index.ts';
import type { Message } from '#shared/wording.ts';
import { problemOf } from './problems.ts';

const problemsShown = 5;

export function contractOf(operation: string): Contract {
  const contract = contracts.get(operation);
  if (contract !== undefined) return contract;
  throw new TelarError(
    'not_found',
    say('kernel.noSuchOperation', { operation: operation.slice(0, 100) }),
    '`telar help --all` and GET /v1/openapi.json list them.',
  );
}

export function authorise(operation: string, { callers }: Contract, caller: CallerKind): void {
  if (callers.includes(caller)) return;
  if (caller === 'stranger' || (caller === 'local' && callers.includes('agent'))) {
    throw new TelarError(
      'unauthenticated',
      say('kernel.unknownCaller', { operation }),
      'An agent sends "Authorization: Bearer <key>", with the key of endpoint.json, and "Telar-Session: <name>".',
    );
  }
  if (caller === 'owner') {
    throw new TelarError('forbidden', say('kernel.forAgents', { operation }), 'Call it without --owner.');
  }
  throw new TelarError(
    'forbidden',
    say('kernel.forTheOwner', { operation }),
    'Ask the owner to do it, in the window or at their own terminal with --owner.',
  );
}

/** No secret's value is shown away from the desk, and nothing there changes who holds the keys. */
export function expectAllowedRemotely(operation: string, { remote, sensitive }: Contract): void {
  if (!(remote ?? !sensitive)) throw new TelarError('forbidden', say('remote.deskOnly', { operation }));
}

export function validate(
  operation: string,
  { input, paths = [] }: Contract,
  given: unknown,
): Record<string, unknown> {
  const parsed = input.safeParse(given, {
    error: (issue) => (issue.input === undefined ? say('validation.required').text : undefined),
  });
  if (parsed.success) {
    const { data } = parsed;
    for (const field of paths) if (typeof data[field] === 'string') data[field] = admitPath(data[field]);
    return data;
  }
  const { issues } = parsed.error;
  const tooLarge = issues.some((issue) => issue.code === 'custom' && issue.params?.tooLarge === true);
  throw new TelarError(
    tooLarge ? 'too_large' : 'invalid',
    say('validation.problems', { problems: issues.slice(0, problemsShown).map(describe) }),
    `\`telar ${operation.replace('.', ' ')} --help\` lists what it takes.`,
  );
}

function describe(issue: z.core.$ZodIssue): Message {
  const problem = problemOf(issue);
  return issue.path.length === 0
    ? problem
    : say('validation.ofField', { field: issue.path.join('.'), problem });
}
