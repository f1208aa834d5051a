import { globSync } from 'node:fs';
import { readOrganisationFile } from '#core/identity/organisation/file.ts';
import { stateOf } from '#core/identity/organisation/handlers.ts';
import { layersFor, organisationOf } from '#core/identity/organisation/in-force.ts';
import { requireProject } from '#core/identity/projects/locate.ts';
import { takeProfile } from '#core/identity/sessions/sessions.ts';
import type { Call, Stage } from '#core/kernel/dispatch/call.ts';
import { TelarError } from '#shared/errors.ts';
import { say } from '#shared/messages/say.ts';
import { organisationFile } from '#shared/organisation.ts';

export interface Standing {
  profile: string | undefined;
  /** Call it in the transaction of the claim. */
  record(call: Call): void;
}

/** What the organisation of the work's project asks of a claim, wherever the claim is made from. */
export function prepareStanding(
  stage: Stage,
  profile: string | undefined,
  projectOfWork?: string | null,
): Standing {
  const { place } = stage;
  const project = projectOfWork ?? place.project;
  if (project === undefined) return { profile, record: (call) => takeProfile(call, profile) };

  const { layers, folder } = stage.read(({ db }) => ({
    layers: layersFor(organisationOf(db, project), profile),
    folder: requireProject(db, project).path,
  }));
  const tree = project === place.project ? place.tree : folder;
  for (const { id, paths, required } of layers) {
    const missing = required ? paths.find((path) => globSync(path, { cwd: tree }).length === 0) : undefined;
    if (missing === undefined) continue;
    const hint = `Ask the owner to restore it, or to take it out of ${organisationFile}.`;
    throw new TelarError('not_ready', say('queue.layerMissing', { missing, id }), hint);
  }

  const reading = readOrganisationFile(folder);
  return {
    profile,
    record(call) {
      takeProfile(call, profile);
      const { status, problem = `${organisationFile} has changed.` } = stateOf(call, project, reading);
      if (status !== 'broken' && status !== 'changed') return;
      call.notify({ kind: 'warning', text: `${problem} What the owner last accepted stays in force.` });
    },
  };
}
