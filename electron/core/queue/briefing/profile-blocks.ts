import { findProfile, layersFor, organisationOf } from '#core/identity/organisation/in-force.ts';
import type { ReadCall } from '#core/kernel/dispatch/call.ts';
import type { NodeRow } from '#core/loom/cards/rows.ts';
import { latestLease } from '#core/queue/claims/leases.ts';
import type { Reader } from '#db/store.ts';
import type { Block } from './blocks.ts';
import { field } from './markdown.ts';

export interface Evidence {
  name: string;
  /** Without one, the verification of the work has to speak of it. */
  command?: string;
}

function setting(db: Reader, work: NodeRow): { project: string | null; profile: string | null } {
  const lease = work.status === 'pending' ? undefined : latestLease(db, work.id);
  return { project: work.project ?? lease?.project ?? null, profile: lease?.profile ?? work.profile };
}

export function evidenceDue(db: Reader, work: NodeRow): Evidence[] {
  const { project, profile } = setting(db, work);
  const organisation = organisationOf(db, project);
  const commands = new Map(Object.entries(organisation.commands ?? {}));
  return (findProfile(organisation, profile)?.acceptance ?? []).map((name) => ({
    name,
    command: commands.get(name),
  }));
}

export function profileBlocks({ db }: ReadCall, work: NodeRow): Block[] {
  const { project, profile: name } = setting(db, work);
  const organisation = organisationOf(db, project);
  const profile = findProfile(organisation, name) ?? {};
  const list = (label: string, entries: string[] = []): string[] => field(label, entries.join('; '));
  const lines = [
    ...field('You act as', name),
    ...list('You may', profile.authority),
    ...list('You answer for', profile.responsibilities),
    ...list('You must not', profile.exclusions),
    ...(profile.paths === undefined
      ? []
      : field('You may write only', profile.paths.join(', ') || 'nothing')),
    ...list(`Hand off (telar work handoff ${work.id})`, profile.handoff),
    ...list(
      'Read first',
      layersFor(organisation, name).map(({ id, paths }) => `${paths.join(', ')} (${id})`),
    ),
    ...list(
      'Evidence due',
      evidenceDue(db, work).map(
        ({ name: kind, command }) =>
          `${kind} (${command ? 'telar verify runs it' : 'name it in your verification'})`,
      ),
    ),
  ];
  return lines.length === 0
    ? []
    : [{ section: 'Your profile', text: lines.join('\n'), how: 'telar contract get' }];
}
