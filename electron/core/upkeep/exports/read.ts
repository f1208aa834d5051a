import { basename } from 'node:path';
import { requirePath } from '#core/kernel/disk/user-file.ts';
import { linesOf } from '#core/upkeep/imports/files.ts';
import { TelarError } from '#shared/errors.ts';
import { limits } from '#shared/limits.ts';
import { workStatuses } from '#shared/vocabulary.ts';
import { typeOrder } from './describe.ts';
import { exportFormat, exportRecord, header, type ExportRecord, type RecordOf } from './records.ts';

export interface ExportedNode {
  state: RecordOf<'node'>;
  revisions: RecordOf<'revision'>[];
  lines: RecordOf<'line'>[];
  /** Those that start at it and those that end at it. */
  links: RecordOf<'link'>[];
}

export interface ExportedLoom {
  projects: RecordOf<'project'>[];
  nodes: ExportedNode[];
  reports: RecordOf<'report'>[];
}

type Refuse = (fault: string) => never;

export function numberOf(id: string): number {
  return Number(id.slice(id.lastIndexOf('-') + 1));
}

/** Half an export would take its ids for good, so a file with any fault is refused before anything is written. */
export async function readExport(path: string): Promise<ExportedLoom> {
  const refuseAt =
    (place: string): Refuse =>
    (fault) => {
      const hint =
        'Nothing was changed. Give a whole file written by `telar export`; a backup comes back by `telar restore`.';
      throw new TelarError('invalid', `${place} ${fault}.`, hint);
    };
  const refuse: Refuse = refuseAt(basename(path));
  if ((await requirePath(path)).isDirectory()) refuse('is a folder');

  const records: ExportRecord[] = [];
  let number = 0;
  let hasHeader = false;
  for await (const line of linesOf(path)) {
    number += 1;
    const refuseLine = refuseAt(`${basename(path)}, line ${number},`);
    const value = valueOf(line.trim(), refuseLine);
    if (value === undefined) continue;
    if (hasHeader) records.push(recordOf(value, refuseLine));
    else expectHeader(value, refuse);
    hasHeader = true;
  }
  if (!hasHeader) refuse('is empty');
  if (records.at(-1)?.record !== 'end') refuse('is cut short: it lacks the record that ends an export');
  return gather(records, refuse);
}

function valueOf(line: string, refuse: Refuse): unknown {
  if (Buffer.byteLength(line) > limits.importLineBytes)
    refuse(`is longer than ${limits.importLineBytes / 2 ** 20} MiB`);
  if (line.startsWith('<<<<<<<')) refuse('starts a merge conflict');
  try {
    return line === '' ? undefined : JSON.parse(line);
  } catch {
    return refuse('is not valid JSON');
  }
}

function expectHeader(value: unknown, refuse: Refuse): void {
  const format = header.safeParse(value).data?.telar ?? refuse('is not an export of Telar');
  if (format <= exportFormat) return;
  const message = `This export has format ${format}, and this Telar knows ${exportFormat}.`;
  throw new TelarError('invalid', message, 'Upgrade Telar.');
}

function recordOf(value: unknown, refuse: Refuse): ExportRecord {
  const { data, error } = exportRecord.safeParse(value);
  const [issue] = error?.issues ?? [];
  return data ?? refuse(`has a wrong "${issue?.path.join('.')}": ${issue?.message}`);
}

function gather(records: ExportRecord[], refuse: Refuse): ExportedLoom {
  const loom: ExportedLoom = { projects: [], nodes: [], reports: [] };
  const nodes = new Map<string, ExportedNode>();
  for (const state of records.filter((each) => each.record === 'node')) {
    if (nodes.has(state.id)) refuse(`holds ${state.id} twice`);
    nodes.set(state.id, { state, revisions: [], lines: [], links: [] });
  }
  const named = (id: string): ExportedNode =>
    nodes.get(id) ?? refuse(`refers to ${id.slice(0, 40)}, which it does not hold`);
  for (const each of records) {
    if (each.record === 'project') loom.projects.push(each);
    if (each.record === 'report') loom.reports.push(each);
    if (each.record === 'revision') named(each.node).revisions.push(each);
    if (each.record === 'line') named(each.node).lines.push(each);
    if (each.record === 'link') for (const end of [each.from, each.to]) named(end).links.push(each);
  }

  const projects = new Set(loom.projects.map(({ id }) => id));
  const folders = new Set(loom.projects.map(({ path }) => path));
  if (Math.min(projects.size, folders.size) < loom.projects.length) refuse('holds a project twice');
  for (const { resource } of loom.projects) named(resource);
  for (const node of nodes.values()) expectSound(node, projects, refuse);
  const rank = ({ state }: ExportedNode): number => typeOrder.indexOf(state.type);
  loom.nodes = [...nodes.values()].sort(
    (a, b) => rank(a) - rank(b) || numberOf(a.state.id) - numberOf(b.state.id),
  );
  return loom;
}

function expectSound({ state, revisions }: ExportedNode, projects: Set<string>, refuse: Refuse): void {
  const { id, type, status, project } = state;
  const isWorkStatus = workStatuses.some((each) => each === status);
  if (!id.startsWith(`${type}-`) || isWorkStatus !== (type === 'work'))
    refuse(`gives ${id} a type or a status that it cannot have`);
  if (project !== undefined && !projects.has(project))
    refuse(`puts ${id} in a project that it does not hold`);
  if (revisions.length === 0 || revisions.some(({ version }, index) => version !== index + 1))
    refuse(`does not hold the revisions of ${id} in order from 1`);
}
