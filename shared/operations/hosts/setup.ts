import { z } from 'zod';
import { callers, contract } from '../../contract.ts';
import { id, wordingField, wordingsField } from '../../fields.ts';
import { agentHosts } from '../../hosts.ts';

const setupReport = z.object({
  guarded: z.boolean().describe('Whether the host is given the hook'),
  hooked: z.boolean().optional().describe('Whether the host would now find the hook on disk'),
  connected: z.boolean().describe('Whether every part is now on disk'),
  removable: z.boolean().describe('Whether any part is now on disk'),
  files: z.array(
    z.object({
      path: z.string(),
      change: z.enum(['created', 'updated', 'removed', 'unchanged', 'skipped']),
      content: z.string().optional().describe('In a dry run: what it would hold'),
      problemWording: wordingField,
      problem: z.string().optional().describe('Why it was left alone'),
    }),
  ),
  next: z.array(z.string()).describe('What the user must still do'),
  nextWording: wordingsField,
});
export type SetupReport = z.infer<typeof setupReport>;

export const setupOperations = {
  'command.install': contract({
    summary: 'Put the `telar` command of this copy in ~/.local/bin. Connecting an agent host does it too.',
    effect: 'write',
    readsDisk: true,
    callers: callers.owner,
    input: z.strictObject({
      dryRun: z.boolean().optional().describe('Say what would change, and change nothing'),
    }),
    output: setupReport.shape.files.element.omit({ content: true }).extend({ onPath: z.boolean() }),
    example: {},
  }),
  'project.remove': contract({
    summary:
      'Forget a project, and disconnect its hosts. Its cards stay, and adding the folder again brings it back.',
    effect: 'write',
    readsDisk: true,
    callers: callers.owner,
    input: z.strictObject({ id: id.describe('A project id') }),
    output: z.object({ files: setupReport.shape.files }),
    positional: ['id'],
    example: { id: 'project-1' },
  }),
  'project.connect': contract({
    summary: "Write an agent host's hooks, MCP server and instruction into a project, as `telar setup` does.",
    effect: 'write',
    readsDisk: true,
    callers: callers.owner,
    input: z.strictObject({
      project: id.describe('A project id'),
      host: z.enum(agentHosts).describe('The agent host'),
      dryRun: z.boolean().optional().describe('Show what would change, and change nothing'),
      remove: z.boolean().optional().describe('Take it all out again'),
    }),
    output: setupReport,
    positional: ['project', 'host'],
    example: { project: 'project-1', host: 'claude', dryRun: true },
  }),
};
