import type { StandardSchemaWithJSON, ToolAnnotations } from '@modelcontextprotocol/server';
import { jsonSchemaOf, type JsonSchema } from '#shared/describe-operations.ts';
import { operations, type OperationName } from '#shared/operations/index.ts';

export type Arguments = Record<string, unknown>;

export interface ToolDefinition {
  description: string;
  inputSchema: StandardSchemaWithJSON<Arguments>;
  annotations: ToolAnnotations;
}

/** The core still takes these. They are not advertised, because every agent pays for the list in every session. */
const unadvertised = new Set(
  `project withLinks generation ttlSeconds confidential due notBefore labels topic source role contact state usage onFailure exclusive match safe secrets`.split(
    ' ',
  ),
);
/** A plan would repeat all the fields of a card for its parent and for its parts. */
const unadvertisedIn: Partial<Record<OperationName, string[]>> = {
  'work.plan': ['priority', 'profile', 'origin', 'links'],
  'work.claim': ['label'],
};

const selfExplanatory = new Set([
  'id',
  'from',
  'type',
  'relation',
  'kind',
  'limit',
  'cursor',
  'links',
  'profile',
  'environment',
  'hosts',
  'name',
  'body',
  'maxTokens',
]);

/** What Telar records of these is its own bookkeeping: they change nothing that the caller asked about. */
const onlyLeaveReceipts: OperationName[] = ['context.get'];

export function defineTool(name: OperationName): ToolDefinition {
  const { summary, effect, input } = operations[name];
  const { properties = {}, required } = jsonSchemaOf(input, 'input');
  const hidden = new Set([...unadvertised, ...(unadvertisedIn[name] ?? [])]);
  const schema = {
    type: 'object',
    properties: leanFields(properties, hidden),
    required,
  };
  const readOnlyHint = effect === 'read' || onlyLeaveReceipts.includes(name);
  return {
    description: summary,
    annotations: { readOnlyHint, destructiveHint: false, openWorldHint: false },
    inputSchema: {
      '~standard': {
        version: 1,
        vendor: 'telar',
        // The core validates, so a bad value gets the same coded error as on every other surface.
        validate: (value) => ({ value: (value ?? {}) as Arguments }),
        jsonSchema: { input: () => schema, output: () => schema },
      },
    },
  };
}

function leanFields(
  fields: Record<string, JsonSchema | boolean>,
  hidden: Set<string>,
): Record<string, JsonSchema> {
  return Object.fromEntries(
    Object.entries(fields)
      .filter(([field]) => !hidden.has(field))
      .map(([field, each]) => [
        field,
        { ...lean(each, hidden), ...(selfExplanatory.has(field) && { description: undefined }) },
      ]),
  );
}

/** Keeps of a schema what helps a model to fill it in. */
function lean(schema: JsonSchema | boolean | undefined, hidden: Set<string>): JsonSchema | undefined {
  if (typeof schema !== 'object') return undefined;
  const {
    type,
    description,
    enum: choices,
    maximum,
    items,
    properties,
    required,
  } = { ...schema.anyOf?.[0], ...schema };
  return {
    type,
    description,
    enum: choices,
    maximum,
    items: lean(items as JsonSchema | undefined, hidden),
    properties: properties && leanFields(properties, hidden),
    required,
  };
}
