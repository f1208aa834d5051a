import { join } from 'node:path';
import { requireProject } from '#core/identity/projects/locate.ts';
import { globsInside, lineageOf } from '#core/identity/projects/nesting.ts';
import type { Call } from '#core/kernel/dispatch/call.ts';
import { prepared } from '#db/prepared.ts';
import { query } from '#db/query.ts';
import type { Reader } from '#db/store.ts';
import { TelarError } from '#shared/errors.ts';
import { say } from '#shared/messages/say.ts';
import { organisationFile, type Layer, type Organisation, type Profile } from '#shared/organisation.ts';
import type { FileReading } from './file.ts';

type Scope = string | null | undefined;

const parsedOf = prepared(({ project }: { project: string }) =>
  query.selectFrom('organisations').select('parsed').where('project', '=', project),
);

/**
 * What the owner last accepted, for this project or else for the nearest around it. The file on disk decides
 * nothing, because an agent can edit it.
 */
export function organisationOf(db: Reader, project: Scope): Organisation {
  if (!project) return {};
  const accepted = lineageOf(db, project).flatMap((holder) => {
    const row = db.get(parsedOf({ project: holder }));
    return row === undefined ? [] : { holder, ...(JSON.parse(row.parsed) as Organisation) };
  });
  const [nearest] = accepted;
  if (nearest === undefined) return {};
  const { holder, ...organisation } = nearest;
  const policy = accepted.find((each) => each.policy?.requireIndependentAcceptance !== undefined)?.policy;
  return {
    ...(holder === project ? organisation : seenFromInside(db, organisation, holder, project)),
    policy,
  };
}

/** Its paths are relative to the outer folder, and must go on naming the same files. */
function seenFromInside(db: Reader, organisation: Organisation, outer: string, inner: string): Organisation {
  const folder = requireProject(db, outer).path;
  const layers = (organisation.knowledge?.layers ?? []).map((layer) => ({
    ...layer,
    paths: layer.paths.map((path) => join(folder, path)),
  }));
  const profiles = Object.entries(organisation.profiles ?? {}).map(([name, profile]): [string, Profile] => [
    name,
    { ...profile, paths: profile.paths && globsInside(db, profile.paths, outer, inner) },
  ]);
  return { ...organisation, knowledge: { layers }, profiles: Object.fromEntries(profiles) };
}

export function acceptedText(db: Reader, project: string): string | undefined {
  return db.get(query.selectFrom('organisations').select('text').where('project', '=', project))?.text;
}

export function putInForce(
  call: Call,
  project: string,
  text: string | undefined,
  parsed: Organisation,
): void {
  if (text === undefined) call.db.run(query.deleteFrom('organisations').where('project', '=', project));
  else
    call.db.run(query.replaceInto('organisations').values({ project, text, parsed: JSON.stringify(parsed) }));
  call.changed(project);
}

/** A new project starts with its file in force, unless that would grant something, or replace its parent's, unseen. */
export function adoptFirstFile(call: Call, project: string, reading: FileReading): void {
  if ('problem' in reading || reading.text === undefined) return;
  if (lineageOf(call.db, project).some((each) => acceptedText(call.db, each) !== undefined)) return;
  const { commands, profiles = {} } = reading.parsed;
  const grants = commands !== undefined || Object.values(profiles).some(({ clearance }) => clearance);
  if (call.actor.kind === 'owner' || !grants) putInForce(call, project, reading.text, reading.parsed);
}

export function findProfile({ profiles = {} }: Organisation, name: Scope): Profile | undefined {
  return name && Object.hasOwn(profiles, name) ? profiles[name] : undefined;
}

/** Where a project declares no profiles, a profile is only a name by which work is sorted. */
export function expectKnownProfile(db: Reader, project: Scope, name: Scope): void {
  if (!name) return;
  const known = Object.keys(organisationOf(db, project).profiles ?? {});
  if (known.length === 0 || known.includes(name)) return;
  const hint = `They are declared in ${organisationFile}: telar contract get`;
  throw new TelarError('invalid', say('identity.noSuchProfile', { name, known }), hint);
}

export function layersFor(organisation: Organisation, name: Scope): Layer[] {
  const own = findProfile(organisation, name)?.knowledge ?? [];
  return (organisation.knowledge?.layers ?? []).filter(
    ({ id, profiles }) => profiles === undefined || own.includes(id) || profiles.includes(name ?? ''),
  );
}
