import { join, normalize } from 'pathe';
import { projectsInUse } from '#core/identity/projects/in-use.ts';
import type { Reader } from '#db/store.ts';
import { pathBelow } from '#shared/commands/private-paths.ts';

/** A file by the name that it has in every working tree and on every machine. */
export interface ProjectFile {
  project: string;
  /** From the project's folder. */
  path: string;
}

/** Names a file of a repository, given its main working tree. It belongs to the nearest project around it, if any. */
export type FileNamer = (repository: string, path: string) => ProjectFile | undefined;

export function fileNamerOf(db: Reader): FileNamer {
  const nearestFirst = db
    .all(projectsInUse.orderBy('path', 'desc'))
    .map(({ id, path }) => ({ project: id, folder: normalize(path) }));
  return (repository, inRepository) => {
    const file = join(repository, inRepository);
    for (const { project, folder } of nearestFirst) {
      const path = pathBelow(folder, file);
      if (path) return { project, path };
    }
    return undefined;
  };
}
