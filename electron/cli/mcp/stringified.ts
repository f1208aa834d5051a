import type { JsonSchema } from '#shared/describe-operations.ts';

/** Some hosts send a list, an object or a number as a JSON string. It is read where the schema wants no string. */
export function unstringified(value: unknown, schema: JsonSchema | boolean | undefined): unknown {
  if (typeof schema !== 'object') return value;
  const options = optionsOf(schema);
  const takesText = options.some(({ type }) => type === undefined || [type].flat().includes('string'));
  const read = typeof value === 'string' && !takesText ? parsed(value) : value;
  if (Array.isArray(read)) {
    const entries = options.find(({ items }) => items)?.items as JsonSchema | undefined;
    return read.map((entry) => unstringified(entry, entries));
  }
  if (typeof read !== 'object' || read === null) return read;
  const fields = options.find(({ properties }) => properties)?.properties;
  return Object.fromEntries(
    Object.entries(read).map(([name, field]) => [name, unstringified(field, fields?.[name])]),
  );
}

function optionsOf(schema: JsonSchema): JsonSchema[] {
  return schema.anyOf?.flatMap(optionsOf) ?? [schema];
}

/** What is no JSON goes on as it is, for the core to say what was expected. */
function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}
