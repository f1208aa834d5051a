import { z } from 'zod';
import type { Contract } from './contract.ts';
import { contracts } from './operations/index.ts';

/** How the command reads one input from its arguments. */
export interface FieldDescription {
  name: string;
  kind: 'string' | 'number' | 'boolean' | 'json';
  many: boolean;
  required: boolean;
  description: string;
  choices?: string[];
  fallback?: unknown;
}

export interface OperationDescription extends Pick<
  Contract,
  'summary' | 'effect' | 'callers' | 'positional' | 'paths' | 'hidden' | 'asksForPin'
> {
  example: Record<string, unknown>;
  fields: FieldDescription[];
}

export type JsonSchema = z.core.JSONSchema.JSONSchema;

export function jsonSchemaOf(schema: z.ZodType, io: 'input' | 'output'): JsonSchema {
  const { $schema: _dialect, ...described } = z.toJSONSchema(schema, {
    io,
    override({ jsonSchema }) {
      // The bounds of a safe integer tell a reader nothing.
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
      if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
      if (jsonSchema.format !== undefined) delete jsonSchema.pattern;
    },
  });
  return described;
}

/** The contracts as plain data. The build puts this beside the command, which then needs no zod. */
export function describeOperations(): Record<string, OperationDescription> {
  return Object.fromEntries(
    [...contracts].map(([name, { input, output: _output, ...described }]) => {
      const { properties = {}, required = [] } = jsonSchemaOf(input, 'input');
      const fields = Object.entries(properties).map(([field, schema]) =>
        describeField(field, schema as JsonSchema, required.includes(field)),
      );
      return [name, { ...described, fields }];
    }),
  );
}

function describeField(name: string, schema: JsonSchema, required: boolean): FieldDescription {
  const value = schema.anyOf?.[0] ?? schema;
  const many = value.type === 'array';
  const entry = many ? (value.items as JsonSchema) : value;
  return {
    name,
    kind: kindOf(entry),
    many,
    required,
    description: schema.description ?? value.description ?? '',
    choices: entry.enum?.map(String),
    fallback: schema.default,
  };
}

function kindOf(schema: JsonSchema): FieldDescription['kind'] {
  if (schema.anyOf?.[0] !== undefined) return kindOf(schema.anyOf[0]);
  const [type] = [schema.type].flat();
  if (type === 'integer' || type === 'number') return 'number';
  return type === 'string' || type === 'boolean' ? type : 'json';
}
