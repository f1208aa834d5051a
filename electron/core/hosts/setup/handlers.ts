import { join } from 'node:path';
import { requireProject } from '#core/identity/projects/locate.ts';
import { kindOf } from '#core/kernel/disk/checkout.ts';
import { expectInsideDemo } from '#core/kernel/disk/given-path.ts';
import type { Handlers } from '#core/kernel/dispatch/call.ts';
import { liveLeases } from '#core/queue/claims/leases.ts';
import { query } from '#db/query.ts';
import { TelarError } from '#shared/errors.ts';
import { agentHosts } from '#shared/hosts.ts';
import { say } from '#shared/messages/say.ts';
import type { setupOperations } from '#shared/operations/hosts/setup.ts';
import { connectHost, installCommand } from './connect.ts';

/** The core is built into dist/cli and dist/main, and from either this is the command. */
export const commandFile = join(import.meta.dirname, '..', 'cli', 'telar.cjs');

export const setupHandlers: Handlers<typeof setupOperations> = {
  'command.install': {
    async prepare(_stage, { dryRun }) {
      const report = installCommand(commandFile, dryRun);
      return (call) => {
        if (!dryRun) call.changed('command');
        return report;
      };
    },
  },

  'project.remove': {
    async prepare(stage, { id }) {
      const folder = stage.read(({ db }) => {
        const held = db.get(liveLeases.where('project', '=', id));
        if (held) throw new TelarError('conflict', say('hosts.projectInUse', { work: held.work }));
        return requireProject(db, id).path;
      });
      expectInsideDemo(folder);
      // Its hooks would refuse every change in a folder that is no project.
      const files = agentHosts
        .flatMap((host) => connectHost({ folder, host, commandFile, remove: true }).files)
        .filter(({ change }) => change !== 'unchanged');
      return (call) => {
        call.db.run(query.replaceInto('removed_projects').values({ project: id }));
        call.changed(id, 'disk');
        return { files };
      };
    },
  },

  'project.connect': {
    async prepare(stage, { project, ...choices }) {
      const folder = stage.read(({ db }) => requireProject(db, project).path);
      expectInsideDemo(folder);
      if (kindOf(folder) !== 'folder') {
        throw new TelarError('conflict', say('hosts.folderGone', { folder }));
      }
      const report = connectHost({ folder, commandFile, ...choices });
      return (call) => {
        if (!choices.dryRun) call.changed(project);
        return report;
      };
    },
  },
};
