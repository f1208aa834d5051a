import { z } from 'zod';
import { callers, contract } from '../../contract.ts';
import { text } from '../../fields.ts';

const notifying = z.object({ command: z.string().optional() });

export const notifyOperations = {
  'notify.get': contract({
    summary: 'Read the command that runs when something waits for the owner.',
    effect: 'read',
    callers: callers.owner,
    input: z.strictObject({}),
    output: notifying,
    remote: false,
    example: {},
  }),
  'notify.set': contract({
    summary: 'Set the shell command that runs when something waits for the owner.',
    effect: 'write',
    callers: callers.owner,
    input: z.strictObject({
      command: text.describe('It gets TELAR_MESSAGE, TELAR_KIND, TELAR_ID and TELAR_WORK; empty for none'),
    }),
    output: notifying,
    positional: ['command'],
    remote: false,
    example: { command: 'notify-send Telar "$TELAR_MESSAGE"' },
  }),
};
