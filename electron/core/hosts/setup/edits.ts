import { parse as parseToml } from 'smol-toml';
import { TelarError } from '#shared/errors.ts';
import { say } from '#shared/messages/say.ts';

/** What a file held before Telar came, and that looks like Telar's own: by name, with what must be put back. */
export type Theirs = Record<string, string>;

/** Telar's part of one file. Each function takes the text, empty for no file, and throws if it cannot parse it. */
export interface FileEdit {
  path: string;
  add(text: string): string;
  /** Returns the empty text when nothing else was in the file. */
  remove(text: string, theirs: Theirs): string;
  /** What `remove` could not tell from Telar's part, once that is added. */
  survey?(text: string): Theirs;
  /** Its wording may change between releases, and an earlier one still serves. */
  isProse?: boolean;
}

export function lineEndOf(text: string): string {
  return /\r?\n/.exec(text)?.[0] ?? '\n';
}

/** A whole file, which is Telar's as long as it holds `signature`. */
export function ownFile(path: string, content: string, signature: string): FileEdit {
  return {
    path,
    add(text) {
      if (text !== '' && !text.includes(signature)) throw new TelarError('invalid', say('hosts.notTelars'));
      return content.replaceAll('\n', lineEndOf(text));
    },
    remove: (text) => (text.includes(signature) ? '' : text),
  };
}

/** A block between two marker lines, at the end of a file whose other bytes stay as they are. */
export function markedBlock(path: string, marker: (word: string) => string, content: string): FileEdit {
  const [begin, end] = [marker('telar:begin'), marker('telar:end')];
  const split = (text: string): [before: string, after: string] | undefined => {
    const [from, to] = [text.indexOf(begin), text.indexOf(end)];
    if (from === -1 && to === -1) return undefined;
    if (from === -1 || to < from) throw new TelarError('invalid', say('hosts.halfABlock', { begin, end }));
    return [text.slice(0, from), text.slice(to + end.length)];
  };
  return {
    path,
    add(text) {
      const eol = lineEndOf(text);
      // The file ends as it did, with a line end or without, which tells `remove` how many it added.
      const isOpenEnded = text !== '' && !text.endsWith('\n');
      const [before, after] =
        split(text) ?? (isOpenEnded ? [text + eol + eol, ''] : [text && text + eol, eol]);
      return before + [begin, ...content.split('\n'), end].join(eol) + after;
    },
    remove(text) {
      const [before, after] = split(text) ?? [];
      if (before === undefined || after === undefined) return text;
      if (after === '') return before.replace(/(\r?\n){1,2}$/, '');
      return before.replace(/(?<=\n)\r?\n$/, '') + after.replace(/^\r?\n/, '');
    },
  };
}

/** TOML is edited as text, which keeps its comments, and parsed before and after. */
export function tomlBlock(path: string, content: string): FileEdit {
  const block = markedBlock(path, (word) => `# ${word}`, content);
  const parsed = (text: string): string => {
    parseToml(text);
    return text;
  };
  return { ...block, add: (text) => parsed(block.add(parsed(text))) };
}
