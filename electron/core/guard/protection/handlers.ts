import type { Guard } from '#core/guard/check.ts';
import { productionResources } from '#core/guard/facts/production.ts';
import { tryCommand } from '#core/guard/trial.ts';
import { ownersLanguage } from '#core/identity/owner/language.ts';
import { chosenProject, requireProject, type ProjectRow } from '#core/identity/projects/locate.ts';
import type { Handlers, ReadCall } from '#core/kernel/dispatch/call.ts';
import { query } from '#db/query.ts';
import { say } from '#shared/messages/say.ts';
import type { protectionOperations, Sample } from '#shared/operations/guard/protection.ts';
import { warned } from '#shared/wording.ts';
import { absentScripts, checkedMarks, joinMarks } from './marks.ts';
import { protect } from './protect.ts';
import { sampleCommands } from './samples.ts';
import { sshHosts, withOtherNames } from './ssh-config.ts';
import { protectionTexts } from './texts.ts';

function projectOf({ db, place }: ReadCall, named: string | undefined): ProjectRow | undefined {
  const id = chosenProject(db, place, named);
  return id === undefined ? undefined : requireProject(db, id);
}

const secretsIn = ({ db }: ReadCall): string[] =>
  db.all(query.selectFrom('secrets').select('name')).map(({ name }) => name);

export function protectionHandlers(guard: Guard): Handlers<typeof protectionOperations> {
  return {
    'resource.discover': {
      async prepare(stage, input) {
        const project = stage.read((call) => projectOf(call, input.project));
        const known = stage.read((call) => ({
          production: productionResources(call, project?.id),
          secrets: secretsIn(call),
        }));
        // It brings a YAML parser, which would slow the core's start.
        const { discover } = await import('./discover.ts');
        const offers = await discover(project?.path, known);
        return ({ db }) => ({
          name: project && protectionTexts[ownersLanguage(db)].productionOf(project.name),
          offers,
        });
      },
    },
    'resource.protect': {
      async prepare(stage, input) {
        const project = stage.read((call) => projectOf(call, input.project));
        const given = checkedMarks(input, project?.path);
        const marks = joinMarks(given, withOtherNames(given.hosts, sshHosts()));
        const { name, safe: sets, everywhere } = input;
        // The guard is asked about the resource as it is stored, so that comes first.
        const resource = await stage.write((call) =>
          protect(call, { name, marks, sets, everywhere, project: project?.id }),
        );
        const commands = sampleCommands(resource, project?.path);
        const samples: Sample[] = [];
        for (const kind of ['change', 'look', 'ordinary'] as const) {
          const command = commands[kind];
          samples.push({
            kind,
            command,
            ...(await tryCommand(stage, guard, { command, project: project?.id })),
          });
        }
        const absent = project ? absentScripts(given, project.path) : [];
        return (call) => {
          const stored = secretsIn(call);
          const missing = marks.secrets.filter((secret) => !stored.includes(secret));
          const warnings = missing.length > 0 ? [say('protection.secretNotStored', { names: missing })] : [];
          if (absent.length > 0) warnings.push(say('protection.scriptNotFound', { names: absent }));
          return { ...resource, samples, ...warned(warnings) };
        };
      },
    },
  };
}
