import { hash } from 'node:crypto';
import { projectsInUse } from '#core/identity/projects/in-use.ts';
import { chosenProject, requireProject, type ProjectRow } from '#core/identity/projects/locate.ts';
import { kindOf } from '#core/kernel/disk/checkout.ts';
import type { Handlers, ReadCall, Stage } from '#core/kernel/dispatch/call.ts';
import { TelarError } from '#shared/errors.ts';
import { say } from '#shared/messages/say.ts';
import type { OrganisationState, organisationOperations } from '#shared/operations/identity/organisation.ts';
import { organisationFile } from '#shared/organisation.ts';
import { readOrganisationFile, type FileReading } from './file.ts';
import { acceptedText, organisationOf, putInForce } from './in-force.ts';
import { starterFor } from './starter.ts';

export const organisationHandlers: Handlers<typeof organisationOperations> = {
  'contract.get': {
    async prepare(stage, input) {
      const { id, path } = projectOf(stage, input.project);
      const reading = readOrganisationFile(path);
      return (call) => stateOf(call, id, reading);
    },
  },

  'contract.changed': {
    async prepare(stage) {
      const projects = stage.read(({ db }) => db.all(projectsInUse.orderBy('key')));
      // A folder on a disk that is not mounted has not lost its file.
      const readings = projects
        .filter(({ path }) => kindOf(path) === 'folder')
        .map(({ id, name, path }) => ({ id, name, reading: readOrganisationFile(path) }));
      return (call) => ({
        items: readings.flatMap(({ id, name, reading }) => {
          const { status, problem, problemWording } = stateOf(call, id, reading);
          return status === 'changed' || status === 'broken' ? { id, name, problem, problemWording } : [];
        }),
      });
    },
  },

  'contract.accept': {
    async prepare(stage, { project, digest }) {
      const { id, path } = projectOf(stage, project);
      const reading = readOrganisationFile(path);
      if ('problem' in reading)
        throw new TelarError('invalid', say('identity.brokenOrganisation', { problem: reading.problem }));
      if (digest !== undefined && digest !== digestOf(reading)) {
        throw new TelarError(
          'conflict',
          say('identity.organisationChanged', { file: organisationFile }),
          'telar contract get',
        );
      }
      return (call) => {
        putInForce(call, id, reading.text, reading.parsed);
        return stateOf(call, id, reading);
      };
    },
  },

  'contract.starter': {
    async prepare(stage, { project }) {
      const text = JSON.stringify(starterFor(projectOf(stage, project).path), undefined, 2);
      return () => ({ text });
    },
  },
};

function projectOf(stage: Stage, named: string | undefined): ProjectRow {
  return stage.read(({ db, place }) => {
    const project = chosenProject(db, place, named);
    if (project !== undefined) return requireProject(db, project);
    throw new TelarError(
      'invalid',
      say('identity.noProjectHere'),
      'Name one with --project, or: telar project add .',
    );
  });
}

function digestOf({ text = '' }: FileReading): string {
  return hash('sha256', text).slice(0, 16);
}

export function stateOf({ db }: ReadCall, project: string, reading: FileReading): OrganisationState {
  const accepted = acceptedText(db, project);
  const problem = 'problem' in reading ? reading.problem : undefined;
  const unchanged = accepted === undefined ? 'none' : 'in_force';
  return {
    project,
    status: problem ? 'broken' : accepted === reading.text ? unchanged : 'changed',
    accepted,
    file: reading.text,
    digest: digestOf(reading),
    problem: problem?.text,
    problemWording: problem?.wording,
    profiles: Object.keys(organisationOf(db, project).profiles ?? {}),
  };
}
