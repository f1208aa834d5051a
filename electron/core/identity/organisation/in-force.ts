import type { Call } from '#core/kernel/dispatch/call.ts';
import { prepared } from '#db/prepared.ts';
import { query } from '#db/query.ts';
import type { Reader } from '#db/store.ts';
import { TelarError } from '#shared/errors.ts';
import { organisationFile, type Layer, type Organisation, type Profile } from '#shared/organisation.ts';
import type { FileReading } from './file.ts';

type Scope = string | null | undefined;

const parsedOf = prepared(({ project }: { project: string }) =>
  query.selectFrom('organisations').select('parsed').where('project', '=', project),
);

/** What the owner last accepted. The file on disk decides nothing, because an agent can edit it. */
export function organisationOf(db: Reader, project: Scope): Organisation {
  const row = project ? db.get(parsedOf({ project })) : undefined;
  return row === undefined ? {} : (JSON.parse(row.parsed) as Organisation);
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

/** A new project starts with its file in force, unless that would grant something without the owner. */
export function adoptFirstFile(call: Call, project: string, reading: FileReading): void {
  if ('problem' in reading || reading.text === undefined) return;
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
  throw new TelarError('invalid', `profile: there is no "${name}". There are: ${known.join(', ')}.`, hint);
}

export function layersFor(organisation: Organisation, name: Scope): Layer[] {
  const own = findProfile(organisation, name)?.knowledge ?? [];
  return (organisation.knowledge?.layers ?? []).filter(
    ({ id, profiles }) => profiles === undefined || own.includes(id) || profiles.includes(name ?? ''),
  );
}
