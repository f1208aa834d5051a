import { JSONParser, TokenType } from '@streamparser/json';
import { z } from 'zod';
import { requirePath } from '#core/kernel/disk/user-file.ts';
import { TelarError } from '#shared/errors.ts';
import { say } from '#shared/messages/say.ts';
import type { Message } from '#shared/wording.ts';
import { chunksOf } from '../files.ts';
import {
  addItem,
  composeBody,
  emptySource,
  factList,
  keyOf,
  type Edge,
  type Reference,
  type Source,
  type SourceItem,
} from '../source.ts';
import type { Warn } from '../warnings.ts';
import { asGhPrintsIt, isPullRequest } from './github-rest.ts';
import { faultOf, filledText, looseFlag, looseList, looseText, plainWords, ValueReader } from './values.ts';

const number = looseText.pipe(z.string().regex(/^\d{0,15}$/));
const reference = z.object({ number, url: looseText });
const login = z.object({ login: looseText });

/** `gh` gives some lists bare and some as `{nodes, totalCount}`. An absent one was not asked for. */
function connection<Item extends z.ZodType>(item: Item): z.ZodOptional<z.ZodType<z.output<Item>[]>> {
  const wrapped = z.object({ nodes: z.unknown().nonoptional() });
  return z
    .preprocess((value) => (wrapped.safeParse(value).data ?? { nodes: value }).nodes, looseList(item))
    .optional();
}

const comment = z.object({
  author: login.nullish(),
  body: looseText,
  createdAt: looseText,
  isMinimized: looseFlag,
});
const issue = reference.extend({
  title: filledText,
  body: looseText.optional(),
  state: looseText,
  stateReason: looseText.optional(),
  createdAt: looseText,
  updatedAt: looseText,
  closedAt: looseText,
  milestone: z.object({ title: looseText }).nullish(),
  assignees: connection(login),
  labels: connection(z.union([looseText, z.object({ name: looseText }).transform(({ name }) => name)])),
  comments: z.union([z.int(), connection(comment)]).optional(),
  parent: connection(reference),
  subIssues: connection(reference),
  blockedBy: connection(reference),
  blocking: connection(reference),
});
type Issue = z.output<typeof issue>;

const cutList = z
  .object({ nodes: z.array(z.unknown()), totalCount: z.int() })
  .refine(({ nodes, totalCount }) => nodes.length < totalCount);

const defaultPage = 30;
const commentsListed = 100;
const howToExport =
  'gh issue list --state all --limit 100000 --json number,title,body,state,stateReason,labels,comments,createdAt,updatedAt,closedAt,url > issues.json';

/** Reads what `gh issue list --json` prints, or the REST API: one array, or several pages of them. */
export async function readGitHub(file: string, warn: Warn): Promise<Source> {
  if (!(await requirePath(file)).isFile()) {
    throw new TelarError('invalid', say('imports.folderGiven', { file }), howToExport);
  }
  const source = emptySource();
  const inverseEdges: [Edge, SourceItem][] = [];
  let firstFault: Message | undefined;

  const leftOut = { pullRequests: 0, hidden: 0, counted: 0 };

  const entries = await readEntries(file, (value, position) => {
    if (isPullRequest(value)) return void (leftOut.pullRequests += 1);
    const { data, error } = issue.safeParse(asGhPrintsIt(value));
    const named = data && referenceTo(data);
    if (!data || !named) {
      const fault = say('imports.entry', {
        position,
        fault: error ? faultOf(error) : say('imports.noNumber'),
      });
      firstFault ??= fault;
      source.skipped += 1;
      return warn(say('imports.entrySkipped', { fault }));
    }
    const item = { ...named, ...toItem(data, named, new ValueReader(named.id, warn)) };
    if (source.items.has(keyOf(item))) warn(say('imports.entryRepeats', { position, item: item.id }));
    addItem(source, item);
    warnOfCuts(named.id, value as object, data, warn);
    if (typeof data.comments === 'number') leftOut.counted += data.comments;
    else leftOut.hidden += (data.comments?.length ?? 0) - item.comments.length;
    const others = [
      ...edgesOf('part of', data.subIssues, named),
      ...edgesOf('blocked by', data.blocking, named),
    ];
    for (const other of others) inverseEdges.push([other, item]);
  });
  if (firstFault && source.items.size === 0) {
    throw new TelarError('invalid', say('imports.notGitHub', { file, firstFault }), howToExport);
  }

  for (const [other, { id, repository }] of inverseEdges) {
    const item = source.items.get(keyOf(other));
    item?.edges?.push({ kind: other.kind, id, repository });
  }
  source.skipped += leftOut.pullRequests;
  if (leftOut.pullRequests > 0) warn(say('imports.pullRequests', { count: leftOut.pullRequests }));
  if (leftOut.hidden > 0) warn(say('imports.hiddenComments', { count: leftOut.hidden }));
  if (leftOut.counted > 0) warn(say('imports.commentsCounted', { count: leftOut.counted, howToExport }));
  if (entries === defaultPage) warn(say('imports.firstPageOnly', { count: defaultPage }));
  return source;
}

function warnOfCuts(id: string, entry: object, { comments }: Issue, warn: Warn): void {
  const isCut = (list: unknown): boolean =>
    list instanceof Object && 'nodes' in list && cutList.safeParse(list).success;
  const cut = new Set(
    Object.entries(entry).flatMap(([field, list]) => (field in issue.shape && isCut(list) ? field : [])),
  );
  if (Array.isArray(comments) && comments.length === commentsListed) cut.add('comments');
  for (const field of cut) {
    const whole = `gh issue view ${id.slice(1)} --json number,title,url,createdAt,${field} --jq '[.]'`;
    warn(say('imports.maybeMore', { id, field, whole }));
  }
}

/** Returns how many there were. */
async function readEntries(file: string, visit: (value: unknown, position: number) => void): Promise<number> {
  const parser = new JSONParser({ paths: ['$.*'], keepStack: false, separator: '' });
  let position = 0;
  let depth = 0;
  let arrays = 0;
  function refuse(fault: Message): never {
    throw new TelarError('invalid', say('imports.badFile', { file, fault }), howToExport);
  }

  parser.onToken = ({ token }) => {
    if (depth === 0 && token === TokenType.LEFT_BRACKET) arrays += 1;
    else if (depth === 0 && token !== TokenType.SEPARATOR) refuse(say('imports.notAnArray'));
    if (token === TokenType.LEFT_BRACKET) depth += 1;
    if (token === TokenType.RIGHT_BRACKET) depth -= 1;
  };
  parser.onValue = ({ value }) => {
    // `gh api --slurp` wraps the pages in one more array.
    for (const entry of Array.isArray(value) ? value : [value]) visit(entry, (position += 1));
  };
  // The parser's own message quotes the file.
  parser.onError = (error) => {
    if (error instanceof TelarError) throw error;
    refuse(position === 0 ? say('imports.brokenAtFirst') : say('imports.brokenAfter', { position }));
  };
  for await (const chunk of chunksOf(file)) parser.write(chunk);
  if (arrays === 0) refuse(say('imports.noArray'));
  if (depth > 0) refuse(say('imports.cutShort', { position }));
  return position;
}

function toItem(fields: Issue, named: Reference, values: ValueReader): Omit<SourceItem, 'id'> {
  const state = plainWords(fields.state) || (fields.closedAt && 'closed');
  const reason = fields.stateReason && plainWords(fields.stateReason);
  const comments = Array.isArray(fields.comments) ? fields.comments : [];
  const details = factList({
    Source: fields.url,
    Assignee: fields.assignees?.map((assignee) => assignee.login).join(', ') ?? '',
    Milestone: fields.milestone?.title ?? '',
  });
  const edges = [
    ...edgesOf('part of', fields.parent, named),
    ...edgesOf('blocked by', fields.blockedBy, named),
  ];
  return {
    card: {
      title: fields.title,
      body: fields.body === undefined ? undefined : composeBody(fields.body, { Details: details }),
      labels: fields.labels,
      result: reason ? `Closed as ${reason}` : undefined,
    },
    status: state,
    closed: state === '' ? undefined : state !== 'open',
    cancelled: reason ? reason === 'not planned' || reason === 'duplicate' : undefined,
    // An issue that was ever closed has "reopened" as its reason.
    wasNeverClosed: state === 'open' && reason === '' && fields.updatedAt === '',
    created: values.date('createdAt', fields.createdAt),
    updated: values.date('updatedAt', fields.updatedAt),
    closing: values.date('closedAt', fields.closedAt),
    comments: comments
      .filter(({ isMinimized }) => !isMinimized)
      .map(({ author, body, createdAt }) => ({
        // GitHub's own name for a deleted account.
        author: author?.login || 'ghost',
        text: body,
        date: values.date('comments.createdAt', createdAt),
      })),
    edges,
    silentOn: [
      ...(fields.parent ? [] : (['contains'] as const)),
      ...(fields.blockedBy ? [] : (['blocked_by'] as const)),
    ],
  };
}

function referenceTo({ number, url }: z.output<typeof reference>, beside?: Reference): Reference | undefined {
  const [, repository = beside?.repository, inUrl] =
    /^https?:\/\/(\S{1,200})\/(?:issues|pull)\/(\d{1,15})$/.exec(url) ?? [];
  const digits = number || inUrl;
  if (digits === undefined) return undefined;
  // In an export without addresses, every issue is of the same repository.
  return {
    id: `#${digits}`,
    repository: beside && !beside.repository ? undefined : repository?.toLowerCase(),
  };
}

function edgesOf(kind: string, others: z.output<typeof reference>[] | undefined, beside: Reference): Edge[] {
  return (others ?? [])
    .flatMap((other) => referenceTo(other, beside) ?? [])
    .map((named) => ({ kind, ...named }));
}
