import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { defineTool } from '#cli/mcp/tools.ts';
import { openApiDocument } from '#core/server/http/openapi.ts';
import { contracts } from '#shared/operations/index.ts';
import { organisationTools, toolName, toolOperations } from '#shared/tools.ts';
import { commandFile } from '#test/support/command.ts';

/** What the built command says of each of its commands, and then of each operation. */
const helps = execFileSync(process.execPath, [commandFile, 'help', 'all'], { encoding: 'utf8' })
  .split(/^Usage: /m)
  .slice(1)
  .map((help) => help.split('\n'));

/** A line for each field, so that a diff shows which one went or changed. */
function fieldLines(path: string, schema): string[] {
  if (schema.anyOf) return [...new Set(schema.anyOf.flatMap((each) => fieldLines(path, each)))];
  if (schema.items) return fieldLines(`${path}[]`, schema.items);
  if (schema.enum) return schema.enum.map((value) => `${path} = ${value}`);
  if (!schema.properties) return [`${path}: ${schema.type ?? 'any'}`];
  return Object.entries(schema.properties).flatMap(([name, each]) =>
    name === 'notices'
      ? []
      : fieldLines(`${path}.${name}${schema.required?.includes(name) ? '' : '?'}`, each),
  );
}

test('the routes, commands and MCP tools are those of the snapshot', async () => {
  const schemaOf = ({ content }) => content['application/json'].schema;
  const routes = Object.entries(openApiDocument().paths).flatMap(([route, { post }]) =>
    post === undefined
      ? [`GET ${route}`]
      : [
          `POST ${route}`,
          ...post['x-callers'].map((caller) => `${post.operationId} by ${caller}`),
          ...fieldLines(`${post.operationId} input`, schemaOf(post.requestBody)),
          ...fieldLines(`${post.operationId} reply`, schemaOf(post.responses[200])),
        ],
  );
  const usages = helps.map(([usage]) => usage);
  const tools = [...toolOperations, ...organisationTools].flatMap((name) =>
    fieldLines(`tool ${toolName(name)}`, defineTool(name).inputSchema['~standard'].jsonSchema.input()),
  );
  await expect(`${[...routes, ...usages, ...tools].join('\n')}\n`).toMatchFileSnapshot('interface.snap');
});

/** Its usage, its summary and what it takes, without the example and the flags that all have. */
function entryOf([usage, ...rest]: string[]) {
  const explained = rest
    .filter((line) => line && !/^(Example:| {2}--(json|owner) )/.test(line))
    .map((line) => line.replace(/^ *((?:--|[A-Z]{2})\S*(?: [A-Z]+…?)?)(?: {2,}|$)/, '\n  - `$1` ').trimEnd());
  return `- **\`${usage.replace(' [options]', '')}\`** ${explained.join(' ').replaceAll(' \n', '\n')}`;
}

test('the reference is what the contracts say', async () => {
  const commands = helps.slice(0, -contracts.size);
  const byNoun = Map.groupBy(helps.slice(commands.length), ([usage]) => usage.split(' ')[1]);
  const sections: [string, string[][]][] = [
    ['commands', commands],
    ...[...byNoun].sort(([a], [b]) => a.localeCompare(b)),
  ];
  const page = [
    '# Reference',
    'Generated from the contracts by `npm test -- compatibility --update`. `telar NOUN VERB` is also `POST /v1/NOUN.VERB`, with\nits flags as fields in camel case. [HTTP and the command](api.md) has what they all share.',
    sections.map(([name]) => `[${name}](#${name})`).join(' · '),
    ...sections.flatMap(([name, entries]) => [`## ${name}`, entries.map(entryOf).join('\n')]),
  ];
  await expect(`${page.join('\n\n')}\n`).toMatchFileSnapshot('../../docs/reference.md');
});
