import { dirname, join, relative } from 'node:path';
import { z } from 'zod';
import { statOf } from '#core/kernel/disk/user-file.ts';
import { TelarError } from '#shared/errors.ts';
import { projectPath } from '#shared/fields.ts';
import { say } from '#shared/messages/say.ts';
import { readDocument } from '../files.ts';
import type { Warn } from '../warnings.ts';
import { readFrontMatter } from './front-matter.ts';
import { looseList, looseText } from './values.ts';

const config = z.object({
  statuses: looseList(looseText),
  task_prefix: looseText,
  backlog_directory: looseText,
});
type Config = z.output<typeof config>;

const projectConfig = 'backlog.config.yml';
const usualFolders = ['backlog', '.backlog'];

/** `path` is the folder of the tasks, or their project. Settings at the project's root come first. */
export async function findBacklog(path: string, warn: Warn): Promise<Config & { root: string }> {
  for (let project = path; project !== dirname(project); project = dirname(project)) {
    const settings = await readConfig(project, projectConfig, warn);
    if (settings === undefined) continue;
    const chosen = projectPath.safeParse(settings.backlog_directory).data;
    const root = await firstWithTasks((chosen ? [chosen] : usualFolders).map((name) => join(project, name)));
    if (root !== undefined && (project === path || relative(root, path) === '')) return { ...settings, root };
    break;
  }
  const root = await firstWithTasks([...usualFolders.map((name) => join(path, name)), path]);
  if (root === undefined) {
    throw new TelarError('not_found', say('imports.noBacklog', { path, projectConfig }));
  }
  const settings =
    (await readConfig(root, 'config.yml', warn)) ?? (await readConfig(root, 'config.yaml', warn));
  return { ...(settings ?? config.parse({})), root };
}

async function firstWithTasks(roots: string[]): Promise<string | undefined> {
  for (const root of roots) {
    for (const folder of ['tasks', 'completed'])
      if ((await statOf(join(root, folder)))?.isDirectory()) return root;
  }
  return undefined;
}

async function readConfig(folder: string, name: string, warn: Warn): Promise<Config | undefined> {
  const file = join(folder, name);
  const text = (await statOf(file)) && (await readDocument(file, name, warn));
  if (text === undefined) return undefined;
  const { data } = config.safeParse(readFrontMatter(`---\n${text.replace(/^---\n/, '')}\n---`)?.fields);
  if (data === undefined) warn(say('imports.noSettings', { name }));
  return data;
}
