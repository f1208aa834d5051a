import { homedir } from 'node:os';
import type { Stage } from '#core/dispatch/call.ts';
import type { Announcements } from '#core/sessions/announcements.ts';
import { readCommand } from '#shared/commands/read-command.ts';
import { commandSignature, toolPrefix, toolSignature } from '#shared/tools.ts';
import type { Question } from './survey.ts';

/** Notes the Telar calls in what the guard has let pass, so that each joins the session that asked. */
export function announceTelarCalls(
  announcements: Announcements,
  { actor, place }: Stage,
  question: Question,
): void {
  const { tool, args = {}, command } = question;
  const session = actor.name;
  if (tool?.startsWith(toolPrefix)) {
    announcements.announce(toolSignature(tool.slice(toolPrefix.length), args), { session, cwd: place.cwd });
  }
  if (!command?.includes('telar')) return;
  for (const { telar, run, argv } of readCommand(command, { cwd: place.cwd ?? homedir(), home: homedir() })
    .steps) {
    if (run !== undefined) announcements.announce(commandSignature(['run']), { session });
    if (telar === undefined) continue;
    const program = argv.findIndex((word) => /telar(\.cjs)?$/.test(word));
    announcements.announce(commandSignature(argv.slice(program + 1)), { session });
  }
}
