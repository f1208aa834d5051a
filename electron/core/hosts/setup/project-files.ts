import { isUtf8 } from 'node:buffer';
import { mkdirSync, readdirSync, readFileSync, rmdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, relative, resolve } from 'node:path';
import { z } from 'zod';
import { foldersUpFrom, kindOf, readText, realPath } from '#core/kernel/disk/checkout.ts';
import { messageOf, TelarError, causeOf } from '#shared/errors.ts';
import { say } from '#shared/messages/say.ts';
import type { SetupReport } from '#shared/operations/hosts/setup.ts';
import { wordingOf } from '#shared/wording.ts';
import type { FileEdit, Theirs } from './edits.ts';

type FileReport = SetupReport['files'][number];

/**
 * Lists what was there before and would pass for Telar's, such as an empty file. Most projects have nothing of the
 * kind, and get no such file. It lies in the project so that it is committed, and moved, with the files that it is about.
 */
const usualRecordFile = '.telar-setup.json';
/** Only blanks are ever put back, so an edited record cannot add anything to a host's settings. */
const record = z.record(z.string(), z.record(z.string(), z.string().regex(/^\s*$/)));
const byteOrderMark = '\uFEFF';
const wasEmpty = 'empty';

/** The files of one folder, to which Telar's parts are added so that taking them out leaves the bytes as they were. */
export class ProjectFiles {
  readonly #folder: string;
  readonly #isDryRun: boolean;
  readonly #theirs: Map<string, Theirs>;
  readonly #recordFile: string;
  readonly #recorded: string;

  constructor(folder: string, isDryRun = false, recordFile = usualRecordFile) {
    this.#recordFile = recordFile;
    this.#folder = realPath(folder);
    this.#isDryRun = isDryRun;
    this.#theirs = new Map(Object.entries(readRecord(resolve(folder, recordFile))));
    this.#recorded = this.#recordText();
  }

  /** The same for every link to one file. */
  nameOf({ path }: Pick<FileEdit, 'path'>): string {
    return relative(this.#folder, realPath(resolve(this.#folder, path)));
  }

  /** Whether the file has any of Telar's part, and whether it lacks nothing. */
  stateOf(edit: FileEdit): { isPresent: boolean; isWhole: boolean } {
    try {
      const { text } = this.#read(edit);
      const isPresent = edit.remove(text, this.#theirs.get(this.nameOf(edit)) ?? {}) !== text;
      return { isPresent, isWhole: (isPresent && edit.isProse === true) || edit.add(text) === text };
    } catch {
      return { isPresent: false, isWhole: false };
    }
  }

  add(edit: FileEdit): FileReport {
    return this.#change(edit, (text, exists) => {
      const added = edit.add(text);
      if (added === text) return text;
      this.#remember(this.nameOf(edit), {
        ...edit.survey?.(text),
        ...(exists && !text && { [wasEmpty]: '' }),
      });
      if (!exists) this.#rememberEmptyFolder(edit);
      return added === '' ? undefined : added;
    });
  }

  remove(edit: FileEdit): FileReport {
    return this.#change(edit, (text) => {
      const theirs = this.#theirs.get(this.nameOf(edit)) ?? {};
      const rest = edit.remove(text, theirs);
      this.#theirs.delete(this.nameOf(edit));
      return rest === '' && text !== '' && theirs[wasEmpty] === undefined ? undefined : rest;
    });
  }

  /** Writes the record, if the edits changed it. */
  finish(): FileReport[] {
    const text = this.#recordText();
    return text === this.#recorded ? [] : [this.#change({ path: this.#recordFile }, () => text || undefined)];
  }

  #recordText(): string {
    return this.#theirs.size === 0
      ? ''
      : `${JSON.stringify(Object.fromEntries(this.#theirs), undefined, 2)}\n`;
  }

  #remember(name: string, theirs: Theirs): void {
    if (Object.keys(theirs).length > 0) this.#theirs.set(name, { ...theirs, ...this.#theirs.get(name) });
  }

  #rememberEmptyFolder(edit: FileEdit): void {
    const nearest = this.#foldersAbove(edit).find((folder) => kindOf(folder) === 'folder');
    if (nearest !== undefined && readdirSync(nearest).length === 0)
      this.#remember(relative(this.#folder, nearest), { [wasEmpty]: '' });
  }

  #foldersAbove({ path }: Pick<FileEdit, 'path'>): string[] {
    const folders = foldersUpFrom(dirname(resolve(this.#folder, path)));
    return folders.slice(0, Math.max(folders.indexOf(this.#folder), 0));
  }

  #read({ path }: Pick<FileEdit, 'path'>): { exists: boolean; mark: string; text: string } {
    const file = resolve(this.#folder, path);
    if (kindOf(file) !== 'file') return { exists: false, mark: '', text: '' };
    const bytes = readFileSync(file);
    // It is written back as UTF-8, which would spoil the user's own lines.
    if (!isUtf8(bytes)) throw new TelarError('invalid', say('hosts.notUtf8'));
    const saved = bytes.toString();
    const mark = saved.startsWith(byteOrderMark) ? byteOrderMark : '';
    return { exists: true, mark, text: saved.slice(mark.length) };
  }

  /** `rewrite` returns undefined for a file that is to go. */
  #change(
    edit: Pick<FileEdit, 'path'>,
    rewrite: (text: string, exists: boolean) => string | undefined,
  ): FileReport {
    const { path } = edit;
    const file = resolve(this.#folder, path);
    try {
      const { exists, mark, text } = this.#read(edit);
      const content = rewrite(text, exists);
      if (content === text) return { path, change: 'unchanged' };
      if (content === undefined) {
        if (!this.#isDryRun) this.#delete(edit);
        return { path, change: 'removed' };
      }
      const change = exists ? 'updated' : 'created';
      if (this.#isDryRun) return { path, change, content };
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, mark + content, { mode: content.startsWith('#!') ? 0o755 : undefined });
      return { path, change };
    } catch (error) {
      // A parser's message goes on to quote the file, and settings may hold tokens.
      return {
        path,
        change: 'skipped',
        problem: messageOf(error).split('\n')[0],
        problemWording: wordingOf(causeOf(error)),
      };
    }
  }

  /** A link is the user's, so what goes is the file that it leads to, and then the folders that were made for it. */
  #delete(edit: Pick<FileEdit, 'path'>): void {
    rmSync(resolve(this.#folder, this.nameOf(edit)));
    for (const folder of this.#foldersAbove(edit)) {
      if (readdirSync(folder).length > 0 || this.#theirs.delete(relative(this.#folder, folder))) return;
      if (realPath(folder) === folder) rmdirSync(folder);
    }
  }
}

function readRecord(file: string): z.infer<typeof record> {
  try {
    return record.parse(JSON.parse(readText(file) ?? '{}'));
  } catch {
    throw new TelarError('invalid', say('hosts.damagedFile', { file }));
  }
}
