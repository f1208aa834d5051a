import { z } from 'zod';
import type { Contract } from '#shared/contract.ts';
import { jsonSchemaOf } from '#shared/describe-operations.ts';
import { errorCodes } from '#shared/errors.ts';
import { wordingField } from '#shared/fields.ts';
import { contracts } from '#shared/operations/index.ts';
import { proposalReceipt } from '#shared/operations/oversight/proposals.ts';
import { notices } from '#shared/replies.ts';
import { version } from '#shared/version.ts';

const failure = z.object({
  error: z.object({
    code: z.enum(errorCodes),
    message: z.string(),
    hint: z.string().optional(),
    wording: wordingField,
  }),
});

const headers = {
  'Telar-Session': "An agent's session name, percent-encoded. Its first use starts the session.",
  'Telar-Cwd': "The caller's folder, percent-encoded. It selects the project.",
  'Idempotency-Key': 'A retry of a write with the same key returns the first reply.',
};

const json = (schema: object, example?: unknown): object => ({ 'application/json': { schema, example } });

export function openApiDocument(): object {
  const operations = [...contracts].map(([name, contract]) => [
    `/v1/${name}`,
    { post: describe(name, contract) },
  ]);
  return {
    openapi: '3.1.0',
    info: { title: 'Telar', version },
    security: [{ bearer: [] }],
    paths: {
      '/v1/health': { get: { security: [], responses: { 200: { description: 'The core is up' } } } },
      '/v1/openapi.json': { get: { responses: { 200: { description: 'This document' } } } },
      '/v1/events': {
        get: { responses: { 200: { description: 'Server-sent events, one for each change' } } },
      },
      ...Object.fromEntries(operations),
    },
    components: {
      securitySchemes: { bearer: { type: 'http', scheme: 'bearer' } },
      parameters: Object.fromEntries(
        Object.entries(headers).map(([name, description]) => [
          name,
          { name, description, in: 'header', schema: { type: 'string' } },
        ]),
      ),
      responses: {
        Failure: { description: 'A refusal or a fault', content: json(jsonSchemaOf(failure, 'output')) },
      },
    },
  };
}

function describe(name: string, contract: Contract): object {
  const { summary, effect, callers, input, output, example, proposable } = contract;
  const done = output.extend({ notices });
  const reply = proposable ? z.union([done, z.object({ proposal: proposalReceipt, notices })]) : done;
  return {
    operationId: name,
    summary,
    tags: name.split('.').slice(0, 1),
    'x-effect': effect,
    'x-callers': callers,
    security: callers.includes('stranger') ? [] : undefined,
    parameters: Object.keys(headers).map((header) => ({ $ref: `#/components/parameters/${header}` })),
    requestBody: { required: true, content: json(jsonSchemaOf(input, 'input'), example) },
    responses: {
      // Described as an input is, which leaves it open: a later release may add fields to a reply.
      200: { description: 'Done', content: json(jsonSchemaOf(reply, 'input')) },
      default: { $ref: '#/components/responses/Failure' },
    },
  };
}
