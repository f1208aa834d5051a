import type { CardField, LoomNode } from '#shared/cards.ts';
import type { Input } from '#shared/operations/index.ts';
import { dayOf, iso, momentOf } from '#shared/time.ts';
import type { NodeType } from '#shared/vocabulary.ts';

/** How each field is typed in. */
export const controls = {
  title: 'line',
  body: 'text',
  priority: 'priority',
  labels: 'commas',
  criteria: 'lines',
  paths: 'lines',
  profile: 'line',
  notBefore: 'date',
  due: 'date',
  origin: 'line',
  access: 'text',
  usage: 'text',
  state: 'text',
  environment: 'environment',
  hosts: 'lines',
  match: 'lines',
  safe: 'lines',
  secrets: 'lines',
  exclusive: 'flag',
  when: 'text',
  steps: 'steps',
  onFailure: 'text',
  verification: 'text',
  role: 'line',
  contact: 'line',
  why: 'text',
  topic: 'line',
  source: 'line',
  check: 'text',
  always: 'flag',
  confidential: 'flag',
} as const satisfies Record<CardField | 'confidential', string>;

export type DraftField = keyof typeof controls;
/** A card as its form holds it: every field is the text in its box. */
export type Draft = Record<DraftField, string>;

/** The fields of each form, in order. Those of an inner list stand side by side. */
export const forms: Record<NodeType, (DraftField | DraftField[])[]> = {
  work: [
    'title',
    'body',
    ['criteria', 'paths'],
    ['priority', 'labels', 'profile'],
    ['notBefore', 'due'],
    'confidential',
  ],
  resource: [
    'title',
    'body',
    ['access', 'usage'],
    ['state', 'environment'],
    ['hosts', 'match'],
    ['safe', 'secrets'],
    ['exclusive', 'confidential'],
  ],
  procedure: ['title', 'body', 'when', 'steps', ['verification', 'onFailure'], 'confidential'],
  person: ['title', ['role', 'contact'], 'body', 'confidential'],
  rule: [
    'title',
    'verification',
    ['body', 'why'],
    ['paths', 'check'],
    ['topic', 'source'],
    ['always', 'confidential'],
  ],
};

const draftFields = Object.keys(controls) as DraftField[];
const joints: Partial<Record<string, string>> = { text: '\n\n', lines: '\n', steps: '\n', commas: ', ' };
export const ticked = '✓';

function textOf(field: DraftField, value: LoomNode[DraftField]): string {
  const control = controls[field];
  if (value === undefined || value === false) return '';
  if (value === true) return ticked;
  // A step of several lines stays one step, because all but its first are indented.
  if (Array.isArray(value)) return value.map((entry) => entry.replaceAll('\n', '\n  ')).join(joints[control]);
  return control === 'date' ? dayOf(String(value)) : String(value);
}

function entriesOf(text: string, separator: string | RegExp): string[] {
  return text
    .split(separator)
    .map((entry) => entry.replaceAll('\n  ', '\n').trim())
    .filter(Boolean);
}

function valueOf(field: DraftField, text: string): unknown {
  switch (controls[field]) {
    case 'flag':
      return text === ticked;
    case 'priority':
      return Number(text);
    case 'date':
      // A browser may be in another zone than the core.
      return text === '' ? null : iso(momentOf(text));
    case 'commas':
      return entriesOf(text, ',');
    case 'lines':
      return entriesOf(text, '\n');
    case 'steps':
      return entriesOf(text, /\n(?! {2})/);
    default:
      return text.trim() === '' ? null : text;
  }
}

export function draftOf(node: Partial<LoomNode>): Draft {
  return Object.fromEntries(draftFields.map((field) => [field, textOf(field, node[field])])) as Draft;
}

export const emptyDraft = draftOf({ priority: 2 });

/** Only the fields that were typed in, so that a save leaves alone what others changed meanwhile. */
export function changesOf(base: Draft, mine: Draft): Partial<Input<'node.update'>> {
  const edited = draftFields.filter((field) => mine[field] !== base[field]);
  return Object.fromEntries(edited.map((field) => [field, valueOf(field, mine[field])]));
}

export function newCardOf(draft: Draft): Omit<Input<'node.create'>, 'type'> {
  const given = Object.entries(changesOf(emptyDraft, draft)).filter(([, value]) => value !== null);
  return { ...Object.fromEntries(given), title: draft.title };
}

/** The fields that both sides changed, each in its own way. */
export function clashesOf(base: Draft, mine: Draft, theirs: Draft): DraftField[] {
  return draftFields.filter((field) => new Set([base[field], mine[field], theirs[field]]).size === 3);
}

/** Both sides of a clash in one value. A field that holds a single value has none. */
export function bothOf(field: DraftField, mine: string, theirs: string): string | undefined {
  const joint = joints[controls[field]];
  if (joint === undefined) return undefined;
  if (controls[field] === 'text') return [mine, theirs].filter(Boolean).join(joint);
  const entries = [mine, theirs].flatMap((text) => valueOf(field, text) as string[]);
  return textOf(field, [...new Set(entries)]);
}
