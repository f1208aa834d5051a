import ignore, { type Ignore } from 'ignore';
import { readdir } from 'node:fs/promises';
import { basename, join, relative } from 'node:path';
import { requirePath } from '#core/kernel/disk/user-file.ts';
import { readDocument } from '#core/upkeep/imports/files.ts';
import type { Warn } from '#core/upkeep/imports/warnings.ts';
import { causeOf, TelarError } from '#shared/errors.ts';
import { say } from '#shared/messages/say.ts';

const documentName = /\.(md|mdc|mdx|markdown|txt)$|^\.(cursor|windsurf|cline)rules$/i;
/** Text files that hold a history, a licence or a program's input. They are read only when named. */
const notGuidance =
  /^(changelog|changes|history|licen[cs]e|copying|notice|cmakelists|robots)(\.\w+)?$|^requirements.*\.txt$/i;
const foreignFolders = new Set(['node_modules', 'vendor', 'dist', 'target', 'venv', '__pycache__']);
const hiddenFoldersRead = new Set([
  '.agents',
  '.claude',
  '.clinerules',
  '.codex',
  '.cursor',
  '.gemini',
  '.github',
  '.windsurf',
]);

interface IgnoreFile {
  folder: string;
  patterns: Ignore;
}

/** The documents at a path, those nearest the top first. A link to a folder is not followed. */
export async function findDocuments(path: string, warn: Warn): Promise<string[]> {
  if ((await requirePath(path)).isFile()) {
    if (documentName.test(basename(path))) return [path];
    throw new TelarError('invalid', say('harvest.notADocument', { path }));
  }

  const documents: string[] = [];
  const folders = [{ folder: path, inherited: [] as IgnoreFile[] }];
  for (const { folder, inherited } of folders) {
    const entries = await readdir(folder, { withFileTypes: true }).catch((error: unknown) => {
      warn(say('imports.skippedUnreadable', { path: relative(path, folder) || path, cause: causeOf(error) }));
      return [];
    });
    const ignoreFiles = [...inherited];
    if (entries.some(({ name }) => name === '.gitignore')) {
      const file = join(folder, '.gitignore');
      const patterns = await readDocument(file, relative(path, file), warn);
      ignoreFiles.push({ folder, patterns: ignore({ allowRelativePaths: true }).add(patterns ?? '') });
    }
    for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
      const found = join(folder, entry.name);
      if (entry.isDirectory()) {
        if (isOwnFolder(entry.name) && !isIgnored(ignoreFiles, found, '/'))
          folders.push({ folder: found, inherited: ignoreFiles });
      } else if (
        documentName.test(entry.name) &&
        !notGuidance.test(entry.name) &&
        !isIgnored(ignoreFiles, found)
      ) {
        documents.push(found);
      }
    }
  }
  return documents;
}

function isOwnFolder(name: string): boolean {
  return name.startsWith('.') ? hiddenFoldersRead.has(name) : !foreignFolders.has(name);
}

/** The nearest file with something to say decides. */
function isIgnored(ignoreFiles: IgnoreFile[], path: string, suffix = ''): boolean {
  const verdicts = ignoreFiles.map(({ folder, patterns }) => patterns.test(relative(folder, path) + suffix));
  return verdicts.findLast(({ ignored, unignored }) => ignored || unignored)?.ignored ?? false;
}
