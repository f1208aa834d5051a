import { posix } from 'node:path';
import type { Warn } from '#core/upkeep/imports/warnings.ts';
import { projectPath } from '#shared/fields.ts';
import { limits } from '#shared/limits.ts';
import { say } from '#shared/messages/say.ts';

/** Where the rules of a document apply without being linked. */
export interface RuleScope {
  always: boolean;
  paths: string[];
}

const everyFile = new Set(['*', '**', '**/*']);
const agentFile = /^(agents|claude|gemini)\.md$/i;
/** A comma inside braces is part of its glob. */
const globInList = /(?:\{[^{}]*\}|[^,])+/g;

/** `name` is the document's path in its project, and `fields` its front matter. */
export function scopeOf(name: string, fields: Record<string, unknown>, warn: Warn): RuleScope {
  const globs = [fields.globs, fields.paths, fields.applyto]
    .flat()
    .flatMap((list) => (typeof list === 'string' ? (list.match(globInList) ?? []) : []))
    .map((glob) =>
      glob
        .trim()
        .replaceAll(/^["']|["']$/g, '')
        .replace(/^\.?\//, ''),
    )
    .filter(Boolean);
  const isAlways = typeof fields.alwaysapply === 'string' && fields.alwaysapply.toLowerCase() === 'true';
  if (isAlways || globs.some((glob) => everyFile.has(glob))) return { always: true, paths: [] };

  const usable = globs.filter((glob) => projectPath.safeParse(glob).success).slice(0, limits.listEntries);
  if (usable.length < globs.length) warn(say('harvest.badGlobs', { name }));
  // Editors match a bare pattern such as *.ts at any depth.
  const paths = usable.map((glob) => (/^\*[^/]*$/.test(glob) ? `**/${glob}` : glob));

  // An agent file in a subfolder speaks for that folder.
  const { dir, base } = posix.parse(name);
  const isNested = agentFile.test(base) && dir !== '' && !dir.startsWith('.');
  return { always: false, paths: paths.length === 0 && isNested ? [`${dir}/**`] : paths };
}
