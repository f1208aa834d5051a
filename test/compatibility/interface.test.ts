import { expect, onTestFinished, test, vi } from 'vitest';
import { defineTool } from '#cli/mcp/tools.ts';
import { openApiDocument } from '#core/http/openapi.ts';
import { describeOperations } from '#shared/describe-operations.ts';
import { organisationTools, toolName, toolOperations } from '#shared/tools.ts';

/** The command's own help, which reads the manifest that the build gives it. */
async function loadCommand() {
  const described = Object.entries(describeOperations()).map(([name, each]) => [name, JSON.stringify(each)]);
  vi.stubGlobal('TELAR_MANIFEST', Object.fromEntries(described));
  onTestFinished(() => void vi.unstubAllGlobals());
  return { ...(await import('#cli/help.ts')), ...(await import('#cli/commands.ts')) };
}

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
  const { commands, helpOn } = await loadCommand();
  const schemaOf = ({ content }) => content['application/json'].schema;
  const routes = Object.entries(openApiDocument().paths).flatMap(([route, { post }]) =>
    post === undefined
      ? [`GET ${route}`]
      : [
          `POST ${route}`,
          ...post['x-callers'].map((caller) => `${post.operationId} by ${caller}`),
          ...fieldLines(`${post.operationId} input`, schemaOf(post.requestBody)),
          ...fieldLines(`${post.operationId} reply`, schemaOf(post.responses[200])),
          helpOn(post.operationId.split('.')).split('\n')[0].replace('Usage: ', ''),
        ],
  );
  const usages = [...commands.values()].map(({ usage }) => `telar ${usage}`);
  const tools = [...toolOperations, ...organisationTools].flatMap((name) =>
    fieldLines(`tool ${toolName(name)}`, defineTool(name).inputSchema['~standard'].jsonSchema.input()),
  );
  await expect(`${[...routes, ...usages, ...tools].join('\n')}\n`).toMatchFileSnapshot('interface.snap');
});

test('the reference is what the contracts say', async () => {
  const { commands, helpOn, nouns, verbsOf } = await loadCommand();
  /** Its usage, its summary and what it takes, without the example and the flags that all have. */
  const entry = (...topic: string[]) => {
    const [usage, ...rest] = helpOn(topic)
      .split('\n')
      .filter((line) => line && !/^(Example:| {2}--(json|owner) )/.test(line));
    const explained = rest.map((line) =>
      line.replace(/^ {2}(\S+(?: \S+)?)(?: {2,}(.*))?$/, (_, flag, text) =>
        `\n  - \`${flag}\` ${text ?? ''}`.trimEnd(),
      ),
    );
    return `- **\`${usage.replace('Usage: ', '').replace(' [options]', '')}\`** ${explained.join(' ').replaceAll(' \n', '\n')}`;
  };
  const page = [
    '# Reference',
    'Generated from the contracts by `npm test -- compatibility --update`. `telar NOUN VERB` is also `POST /v1/NOUN.VERB`, with\nits flags as fields in camel case. [HTTP and the command](api.md) has what they all share.',
    [
      '[commands](#commands)',
      ...nouns()
        .toSorted()
        .map((noun) => `[${noun}](#${noun})`),
    ].join(' ·\n'),
    '## Commands',
    [...commands.keys()].map((name) => entry(name)).join('\n'),
    ...nouns()
      .toSorted()
      .flatMap((noun) => [
        `## ${noun}`,
        verbsOf(noun)
          .map((verb) => entry(noun, verb))
          .join('\n'),
      ]),
  ];
  await expect(`${page.join('\n\n')}\n`).toMatchFileSnapshot('../../docs/reference.md');
});
