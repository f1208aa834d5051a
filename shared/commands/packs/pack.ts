import type { packs } from '../../messages/packs.ts';

type EntryName = `packs.${keyof typeof packs}`;

/** Commands of one kind. A command is of that kind when it meets all that the entry states. */
export interface CommandEntry {
  name: EntryName;
  /** It has one of these forms, which ../forms.ts explains. Their program may be `*`, for an installed one that nothing here knows, or `./*`, for a script. Without them, any will do. */
  forms?: string[];
  /** It has none of these forms, which are written without the program. */
  unless?: string[];
  /** It sends an SQL statement like this, in the spelling of `statementsIn`. */
  sql?: RegExp;
  /** It runs code like this, in which strings are empty. */
  code?: RegExp;
  /** It runs on another machine. On this one, it is judged by what the working tree holds. */
  onlyRemote?: true;
  /** What the owner is shown in place of its forms, where those do not say what it is about. */
  shown?: string[];
  /** It changes something outside the working tree and temporary folders, other than these. */
  outside?: { except?: RegExp };
}

/** Files of one kind. */
export interface FileEntry {
  name: EntryName;
  /** A glob with no slash holds in every folder. Any other starts with `~/` or `/`. */
  globs: string[];
  /** Tried on a file's path from the working tree or, outside it, on its name. */
  except?: RegExp;
  /** Many such files hold no credential, so one is private only while its text is like this. */
  holding?: RegExp;
}

export interface Pack {
  /** They need approval. */
  irreversible?: CommandEntry[];
  /** No agent reads them. */
  files?: FileEntry[];
  /** No agent runs them so that their output is shown. */
  revealing?: CommandEntry[];
}
