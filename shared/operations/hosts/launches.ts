import { z } from 'zod';
import { callers, contract } from '../../contract.ts';
import { id, pageOf, paging, projectFilter, requiredText, text, time, wordingField } from '../../fields.ts';
import { launchHosts } from '../../hosts.ts';
import { limits } from '../../limits.ts';
import { entryKinds, launchRoles, launchStatuses, launchWaits } from '../../vocabulary.ts';
import { workId } from '../code/changes.ts';

const launchId = id.describe('A launch id, such as launch-3');

export const hostChoice = {
  host: z.enum(launchHosts),
  model: z
    .string()
    .regex(/^\w[\w./:@[\]-]{0,199}$/)
    .optional()
    .describe("As the host names it; default: the host's own choice"),
};

export const reasonFields = {
  reason: z.string().optional().describe('Why it waits, failed or stopped'),
  reasonWording: wordingField,
};

export const launch = z.object({
  id: z.string().describe("Also its session's name"),
  work: z.string(),
  status: z.enum(launchStatuses),
  folder: z.string().describe('Its worktree'),
  branch: z.string(),
  ...reasonFields,
  host: z.enum(launchHosts),
  model: z.string().optional(),
  role: z.enum(launchRoles),
  waitsFor: z.enum(launchWaits).optional(),
  wakesAt: time.optional(),
  port: z.int().optional().describe('The one in its PORT'),
  autopilot: z.string().optional(),
  takeOver: z
    .array(z.string())
    .optional()
    .describe('The program and arguments that go on with its conversation, in its folder'),
  startedAt: time,
  endedAt: time.optional(),
});
export type Launch = z.infer<typeof launch>;

const entry = z.object({
  position: z.int().describe('From 0'),
  at: time,
  kind: z.enum(entryKinds),
  text: z.string().describe('For a tool, its command or file'),
  wording: wordingField,
  tool: z.string().optional(),
  output: z.string().optional().describe('Absent while the tool runs'),
  patch: z
    .string()
    .optional()
    .describe('What an edit replaces, as a unified diff with no line numbers of the file'),
  failed: z.boolean().optional(),
});
export type TranscriptEntry = z.infer<typeof entry>;

const setUp = z.string().optional().describe('The command that readies each new worktree');

export const launchOperations = {
  'launch.start': contract({
    summary: 'Start an agent on a work, in a worktree of its own.',
    effect: 'write',
    callers: callers.owner,
    input: z.strictObject({
      work: workId,
      ...hostChoice,
      prompt: requiredText.optional().describe('Said to it after the briefing'),
      role: z
        .enum(launchRoles)
        .default('worker')
        .describe('A planner only reads and drafts parts. A reviewer accepts or rejects'),
      ...projectFilter,
    }),
    output: launch,
    positional: ['work', 'host'],
    example: { work: 'work-1', host: 'claude' },
  }),
  'launch.get': contract({
    summary: 'Show a launch.',
    effect: 'read',
    callers: callers.owner,
    input: z.strictObject({ id: launchId }),
    output: launch,
    positional: ['id'],
    example: { id: 'launch-1' },
  }),
  'launch.list': contract({
    summary: 'List launches, newest first.',
    effect: 'read',
    callers: callers.owner,
    input: z.strictObject({
      work: workId.optional(),
      live: z.boolean().optional().describe('Only those that have not ended'),
      ...paging,
      limit: paging.limit.unwrap().default(100).describe('How many items at most'),
    }),
    output: pageOf(launch),
    example: { work: 'work-1' },
  }),
  'launch.transcript': contract({
    summary: "List what a launch's agent was told, said and did, oldest first.",
    effect: 'read',
    callers: callers.owner,
    input: z.strictObject({
      id: launchId,
      cursor: paging.cursor.describe('The position to begin at'),
      limit: paging.limit.unwrap().default(limits.pageItems).describe('How many items at most'),
    }),
    output: pageOf(entry).extend({ total: z.int() }),
    positional: ['id'],
    example: { id: 'launch-1' },
  }),
  'launch.say': contract({
    summary: "Write to a launch's agent. One that waits or has ended goes on with its conversation.",
    effect: 'write',
    callers: callers.owner,
    input: z.strictObject({ id: launchId, text: requiredText }),
    output: launch,
    positional: ['id', 'text'],
    example: { id: 'launch-1', text: 'Leave the schema as it is' },
  }),
  'launch.stop': contract({
    summary: 'End a launch and all its processes. Its work is free again, and its changes stay.',
    effect: 'write',
    callers: callers.owner,
    input: z.strictObject({ id: launchId }),
    output: launch,
    positional: ['id'],
    example: { id: 'launch-1' },
  }),
  'launch.halt': contract({
    summary: 'Stop every launch, and every run of the autopilot. Their changes stay.',
    effect: 'write',
    // Quit offers it before sign-in too. Like a pause, it is a brake that only the PIN releases.
    callers: ['local', 'owner'],
    input: z.strictObject({}),
    output: z.object({ stopped: z.array(z.string()).describe('The launches') }),
    example: {},
  }),
  'launch.options': contract({
    summary: "Say which hosts can be started, and give a project's set-up command.",
    effect: 'read',
    callers: callers.owner,
    input: z.strictObject({ ...projectFilter }),
    output: z.object({ hosts: z.array(z.enum(launchHosts)).describe('Those on your PATH'), setUp }),
    readsDisk: true,
    example: {},
  }),
  'launch.configure': contract({
    summary: "Set the command that readies a project's new worktrees. It runs unguarded.",
    effect: 'write',
    callers: callers.owner,
    input: z.strictObject({ setUp: text.describe('Such as `npm ci`; empty for none'), ...projectFilter }),
    output: z.object({ setUp }),
    example: { setUp: 'npm ci' },
  }),
};
