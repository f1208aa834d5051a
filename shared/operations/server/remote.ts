import { z } from 'zod';
import { callers, contract } from '../../contract.ts';
import { id, line, time, wordingField } from '../../fields.ts';

const remote = z.object({
  url: z.string().optional().describe('Absent while it is off'),
  port: z.int().optional().describe('The loopback port to forward that address to'),
  problem: z.string().optional().describe('Why that port is not open'),
  problemWording: wordingField,
  signIns: z.array(z.object({ id: z.string(), device: z.string(), startedAt: time, expiresAt: time })),
});
export type Remote = z.infer<typeof remote>;

export const remoteOperations = {
  'remote.set': contract({
    summary: 'Name the private HTTPS address at which you reach Telar from a phone, or end that.',
    effect: 'write',
    callers: callers.owner,
    input: z.strictObject({
      url: line.nullable().describe('Such as https://desk.example.ts.net; null ends it'),
    }),
    output: remote,
    positional: ['url'],
    remote: false,
    example: { url: 'https://desk.example.ts.net' },
  }),
  'remote.get': contract({
    summary: 'Show the remote address, its port, and who is signed in there.',
    effect: 'read',
    callers: callers.owner,
    input: z.strictObject({}),
    output: remote,
    example: {},
  }),
  'remote.end': contract({
    summary: 'End a sign-in at the remote address.',
    effect: 'write',
    callers: callers.owner,
    input: z.strictObject({ id: id.optional().describe('From `remote.get`; default: all of them') }),
    output: remote,
    positional: ['id'],
    example: {},
  }),
};
