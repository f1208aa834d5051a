import { fill, type Message, type Value, type Voice, type Wording, type Said } from '../wording.ts';
import { catalogues } from './catalogues.ts';

type Catalogues = typeof catalogues;
type Entry = string | { text: string; advice: string };

export type MessageKey = {
  [Name in keyof Catalogues]: `${Name}.${keyof Catalogues[Name] & string}`;
}[keyof Catalogues];

type EntryOf<Key> = Key extends `${infer Name extends keyof Catalogues}.${infer Rest}`
  ? Catalogues[Name][Rest & keyof Catalogues[Name]]
  : never;
type TemplatesOf<Each> = Each extends string ? Each : Each[keyof Each];
type NamesIn<Template> = Template extends `${string}{{${infer Inside}}}${infer Rest}`
  ? (Inside extends `${infer Name}, ${string}` ? Name : Inside) | NamesIn<Rest>
  : never;
type NamesOf<Key> = NamesIn<TemplatesOf<EntryOf<Key>>>;

/** A value may be another message, or a list. */
export type Given = string | number | Message | readonly Given[];
type Values<Key> = [NamesOf<Key>] extends [never] ? [] : [values: Record<NamesOf<Key>, Given>];

/** The key of a message that takes no values. */
export type PlainKey = { [Key in MessageKey]: [NamesOf<Key>] extends [never] ? Key : never }[MessageKey];

export const english: ReadonlyMap<string, { text: string; advice?: string }> = new Map(
  Object.entries(catalogues).flatMap(([name, entries]) =>
    Object.entries<Entry>(entries).map(
      ([key, entry]) => [`${name}.${key}`, typeof entry === 'string' ? { text: entry } : entry] as const,
    ),
  ),
);

/** Agents get numbers and dates as a program reads them. */
const verbatim: Voice = { templateOf: (key) => english.get(key)?.text ?? key, show: String };

/** A message of the catalogues. A value that is missing or misspelt does not compile. */
export function say<Key extends MessageKey>(key: Key, ...[given]: Values<Key>): Message {
  const values =
    given && Object.fromEntries(Object.entries<Given>(given).map(([name, each]) => [name, valueOf(each)]));
  const wording = values ? { key, values } : { key };
  const advice = english.get(key)?.advice;
  return { text: inEnglish(wording), advice: advice && fill(advice, values, verbatim), wording };
}

export function inEnglish({ key, values }: Wording): string {
  return fill(verbatim.templateOf(key), values, verbatim);
}

function valueOf(given: Given): Value {
  if (typeof given !== 'object') return given;
  return 'wording' in given ? given.wording : given.map(valueOf);
}

/** For words that reach the core ready-made, from the system or from a caller. */
export function quoted(said: Said): Message {
  return typeof said === 'string' ? say('kernel.quoted', { text: said }) : said;
}
