import { z } from 'zod';
import { callers, contract } from '../../contract.ts';
import { id, line, time, wordingField } from '../../fields.ts';
import { agentHosts } from '../../hosts.ts';

const hostState = z.object({
  host: z.enum(agentHosts),
  connected: z.boolean(),
  state: z.enum(['guarded', 'needs_trust', 'unguarded', 'not_installed']),
  problem: z.string().optional().describe('Why a connected host would skip the hook'),
  step: z.string().optional().describe('What mends that'),
  problemWording: wordingField,
});
export type HostState = z.infer<typeof hostState>;

const sessionSketch = z.object({
  session: z.string(),
  host: z.enum(agentHosts).optional(),
  folder: z.string().optional(),
  request: z.string().optional().describe('The start of what it was first asked'),
});
export type SessionSketch = z.infer<typeof sessionSketch>;

export const watchOperations = {
  'project.hosts': contract({
    summary: 'List the agent hosts, each with whether it would be guarded in a project.',
    effect: 'read',
    readsDisk: true,
    callers: callers.owner,
    input: z.strictObject({ project: id.describe('A project id') }),
    output: z.object({ items: z.array(hostState) }),
    positional: ['project'],
    example: { project: 'project-1' },
  }),
  'session.get': contract({
    summary: 'Get what a person knows a session by: its host, its folder and its first request.',
    effect: 'read',
    callers: callers.owner,
    input: z.strictObject({ name: line.describe('The name of a session') }),
    output: sessionSketch,
    positional: ['name'],
    example: { name: 'terminal' },
  }),
  'session.unguarded': contract({
    summary: 'List the sessions of the last three days that ran in a connected project without its hook.',
    effect: 'read',
    readsDisk: true,
    callers: callers.owner,
    input: z.strictObject({}),
    output: z.object({ items: z.array(sessionSketch.extend({ at: time })) }),
    example: {},
  }),
  'session.acknowledge': contract({
    summary: 'Say that you have seen the unguarded sessions. One that goes on is listed again.',
    effect: 'write',
    callers: callers.owner,
    input: z.strictObject({}),
    output: z.object({}),
    example: {},
  }),
};
