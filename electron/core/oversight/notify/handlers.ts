import type { Handlers } from '#core/kernel/dispatch/call.ts';
import type { notifyOperations } from '#shared/operations/oversight/notify.ts';
import { notifyCommand } from './notify-command.ts';

export const notifyHandlers: Handlers<typeof notifyOperations> = {
  'notify.get': ({ db }) => ({ command: notifyCommand.read(db) || undefined }),

  'notify.set'(call, { command }) {
    notifyCommand.write(call.db, command.trim());
    call.changed('notify');
    return { command: command.trim() || undefined };
  },
};
