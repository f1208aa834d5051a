// What a message is. The catalogues are in messages/, which the command never loads.

export type Value = string | number | Wording | readonly Value[];

/** What the window needs to say a message in its own language. */
export interface Wording {
  key: string;
  values?: Record<string, Value>;
}

/** Made by `say`. */
export interface Message {
  /** In English, as agents and the command get it. */
  text: string;
  /** The way out, where it is the same for an agent and for the owner. */
  advice?: string;
  wording: Wording;
}

const separators: Partial<Record<string, string>> = {
  arrows: ' → ',
  clauses: '; ',
  lines: '\n',
  paragraphs: '\n\n',
  sentences: ' ',
};

/** `{{name}}` or `{{name, format}}`. The format of a list is one of the separators, and by default a comma. */
export const placeholder = /\{\{(\w+)(?:, (\w+))?\}\}/g;

export interface Voice {
  templateOf(key: string): string;
  show(value: string | number, format: string | undefined): string;
}

export function fill(template: string, values: Wording['values'], voice: Voice): string {
  const show = (value: Value, format: string | undefined): string => {
    if (typeof value !== 'object') return voice.show(value, format);
    if ('key' in value) return fill(voice.templateOf(value.key), value.values, voice);
    return value.map((each) => show(each, format)).join(separators[format ?? ''] ?? ', ');
  };
  return template.replace(placeholder, (_, name: string, format: string | undefined) =>
    show(values?.[name] ?? '', format),
  );
}

/** A copy without the fields that only the window reads: `wording`, and the likes of `whyWording`. */
export function withoutWording<Data>(data: Data): Data {
  if (typeof data !== 'object' || data === null) return data;
  if (Array.isArray(data)) return data.map(withoutWording) as Data;
  const kept = Object.entries(data).flatMap(([field, value]: [string, unknown]) =>
    typeof value === 'object' && (field === 'wording' || field.endsWith('Wording'))
      ? []
      : [[field, withoutWording(value)]],
  );
  return Object.fromEntries(kept) as Data;
}

/** Telar's words, or somebody's own. */
export type Said = Message | string;

export const textOf = (said: Said): string => (typeof said === 'string' ? said : said.text);

export const wordingOf = (said: Said | undefined): Wording | undefined =>
  typeof said === 'object' ? said.wording : undefined;

/** The fields of a reply that warns. */
export function warned(messages: readonly Message[]): { warnings: string[]; warningsWording?: Wording[] } {
  const warnings = messages.map(({ text }) => text);
  return messages.length === 0
    ? { warnings }
    : { warnings, warningsWording: messages.map(({ wording }) => wording) };
}
