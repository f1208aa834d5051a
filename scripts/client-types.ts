import { compile, type JSONSchema } from 'json-schema-to-typescript';
import { jsonSchemaOf } from '#shared/describe-operations.ts';
import { errorCodes } from '#shared/errors.ts';
import { contracts } from '#shared/operations/index.ts';
import { replyOf } from '#shared/replies.ts';

const client = /* ts */ `
export type OperationName = keyof Operations;
export type Input<Name extends OperationName> = Operations[Name]['input'];
/** With \`proposal\` nothing was written yet, so what would have been created is absent. */
export type Reply<Name extends OperationName> = Operations[Name]['reply'];

export interface Connection {
  /** The name of the session. Default: "script". */
  session?: string;
  /** A delegated session's token or the owner's, in place of a name. */
  token?: string;
  /** Selects the project. Default: the current folder. */
  cwd?: string;
}

/** Calls an operation. A refusal rejects with a \`TelarError\`. */
export type Client = <Name extends OperationName>(
  operation: Name,
  input: Input<Name>,
  options?: { idempotencyKey?: string },
) => Promise<Reply<Name>>;

/** Each call finds the core as the command does: it starts one if none runs, and rides out a restart. */
export function connect(connection?: Connection): Client;

export class TelarError extends Error {
  readonly code: ${errorCodes.map((code) => `'${code}'`).join(' | ')};
  readonly hint: string | undefined;
}
`;

function record(properties: object, description?: string): JSONSchema {
  return { type: 'object', description, properties, required: Object.keys(properties) } as JSONSchema;
}

/** Plain types, so that whoever imports the client needs no zod. */
export async function clientTypes(): Promise<string> {
  const operations = [...contracts].map(([name, contract]) => [
    name,
    record(
      { input: jsonSchemaOf(contract.input, 'input'), reply: jsonSchemaOf(replyOf(contract), 'output') },
      contract.summary,
    ),
  ]);
  const options = {
    bannerComment: '',
    format: false,
    additionalProperties: false,
    ignoreMinAndMaxItems: true,
  };
  return (await compile(record(Object.fromEntries(operations)), 'Operations', options)) + client;
}
