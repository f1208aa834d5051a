import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { codeOf } from '#core/kernel/disk/user-file.ts';
import { causeOf } from '#shared/errors.ts';
import { say } from '#shared/messages/say.ts';
import { expectImportableSize, readDocument } from '../files.ts';
import { emptySource, keyOf, type Edge, type Source, type SourceItem } from '../source.ts';
import { warnOfSkip, type Warn } from '../warnings.ts';
import { findBacklog } from './backlog-folder.ts';
import { endOf, statusReader } from './backlog-statuses.ts';
import { taskFields, toItem, type TaskFields } from './backlog-task.ts';
import { readFrontMatter } from './front-matter.ts';
import { faultOf, sourceId, ValueReader } from './values.ts';

interface Task {
  name: string;
  fields: TaskFields;
  body: string;
}

/** Reads the tasks of a Backlog.md folder. Drafts and archived tasks are not work, and are counted as skipped. */
export async function readBacklog(path: string, warn: Warn): Promise<Source> {
  const { root, statuses, task_prefix } = await findBacklog(path, warn);
  const standingOf = statusReader(statuses, warn);
  const spelling = (id: string): string => plainSpelling(id, task_prefix || 'task');

  const source = emptySource();
  let characters = 0;
  async function* tasksIn(folder: string): AsyncGenerator<Task> {
    for (const name of await taskFiles(root, folder, warn)) {
      const task = await readTask(root, name, warn);
      characters += task?.body.length ?? 0;
      expectImportableSize(root, characters);
      if (task) yield task;
      else source.skipped += 1;
    }
  }

  const live = new Map<string, { name: string; fields: TaskFields; item: SourceItem }>();
  for (const folder of ['tasks', 'completed']) {
    for await (const { name, fields, body } of tasksIn(folder)) {
      const first = live.get(spelling(fields.id));
      if (first) {
        source.skipped += 1;
        warn(say('imports.sameId', { name, firstName: first.name }));
        continue;
      }
      const standing = folder === 'tasks' ? standingOf(fields.status) : endOf(fields.status);
      const item = toItem(fields, body, standing, new ValueReader(name, warn));
      live.set(spelling(fields.id), { name, fields, item });
      source.items.set(keyOf(item), item);
    }
  }
  for await (const { fields } of tasksIn('archive/tasks')) {
    source.skipped += 1;
    if (live.has(spelling(fields.id))) warn(say('imports.archivedToo', { id: fields.id }));
    else source.removed.add(keyOf(fields));
  }
  const drafts = await taskFiles(root, 'drafts', warn);
  source.skipped += drafts.length;
  if (drafts.length > 0) warn(say('imports.drafts', { count: drafts.length }));

  for (const { name, fields, item } of live.values()) {
    const edgesTo = (kind: string, ids: string[]): Edge[] =>
      ids
        .flatMap((list) => list.split(','))
        .filter((id) => id.trim() !== '')
        .flatMap((written) => {
          const id = sourceId.safeParse(written).data;
          if (id === undefined) warn(say('imports.notAnId', { name }));
          return id === undefined ? [] : [{ kind, id: live.get(spelling(id))?.item.id ?? id }];
        });
    const impliedParent = /^(.+)\.\d+$/.exec(fields.id)?.[1] ?? '';
    const parent = fields.parent_task_id || (live.has(spelling(impliedParent)) ? impliedParent : '');
    item.edges = [...edgesTo('part of', [parent]), ...edgesTo('blocked by', fields.dependencies)];
    // As when work is cancelled in Telar, so that nothing starts on a premise that is gone.
    const lost = item.edges.find(
      (edge) => edge.kind === 'blocked by' && source.items.get(keyOf(edge))?.cancelled,
    );
    if (lost) item.waiting ??= { reason: say('log.blockerCancelled', { blocker: lost.id }) };
  }
  return source;
}

async function taskFiles(root: string, folder: string, warn: Warn): Promise<string[]> {
  const names = await readdir(join(root, folder)).catch((error: unknown): string[] => {
    if (codeOf(error) !== 'ENOENT')
      warn(say('imports.skippedUnreadable', { path: folder, cause: causeOf(error) }));
    return [];
  });
  return names
    .filter((name) => /^(?!readme\.md$|\.).*\.md$/i.test(name))
    .sort(new Intl.Collator('en', { numeric: true }).compare)
    .map((name) => `${folder}/${name}`);
}

async function readTask(root: string, name: string, warn: Warn): Promise<Task | undefined> {
  const text = await readDocument(join(root, name), name, warn);
  if (text === undefined) return undefined;
  const matter = readFrontMatter(text);
  if (matter === undefined) return warnOfSkip(warn, name, say('imports.noFrontMatter'));
  const [, id, title] = /\/(\S+-[\d.]+) - (.+)\.md$/i.exec(name) ?? [];
  const { data, error } = taskFields.safeParse({ id, title, ...matter.fields });
  if (error) return warnOfSkip(warn, name, faultOf(error));
  return { name, fields: data, body: matter.body };
}

/** TASK-007, task-7 and a bare 7 are one id. */
function plainSpelling(id: string, prefix: string): string {
  const whole = /^[\d.]+$/.test(id) ? `${prefix}-${id}` : id;
  return whole.toLowerCase().replaceAll(/(?<=[-.])0+(?=\d)/g, '');
}
