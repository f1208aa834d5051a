import { isAbsolute } from 'node:path';
import type { AgentHost, HookScope } from '#shared/hosts.ts';
import type { Adapter, Fields } from '../adapters/adapter.ts';
import { fieldsAt, firstText } from '../adapters/fields.ts';
import { adapters, senderOf } from '../adapters/index.ts';
import { connectionAround } from '../setup/connections.ts';

/** One run of one of Telar's hooks. */
export interface HookRun {
  /** Whose hook file it is in. */
  host: AgentHost;
  scope: HookScope;
  /** The folder in which it runs, for an event that names none. */
  cwd: string | undefined;
}

export interface Arrival {
  adapter: Adapter;
  fields: Fields;
  cwd: string;
  /** False in a folder that is none of Telar's business. */
  applies: boolean;
}

export function arrive(run: HookRun, sent: unknown): Arrival {
  const fields = fieldsAt(sent);
  const adapter = senderOf(run.host, fields);
  const [root]: unknown[] = Array.isArray(fields.workspace_roots) ? fields.workspace_roots : [];
  const cwd = [firstText(fields, 'cwd'), root, run.cwd].find(
    (each): each is string => typeof each === 'string' && isAbsolute(each),
  );
  if (cwd === undefined) throw new Error('its event names no folder');
  // An agent that was started in a project may leave it, and is still that project's.
  const applies =
    run.scope !== 'user' ||
    [cwd, run.cwd].some((folder) => folder && connectionAround(adapters[run.host], folder) !== undefined);
  return { adapter, fields, cwd, applies };
}
