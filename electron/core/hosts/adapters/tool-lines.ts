import type { Fields } from './adapter.ts';
import { firstText, listIn } from './fields.ts';
import type { Heard, Replacement } from './launching.ts';

/** A call of a tool, for a transcript. The hosts name a tool's fields much alike. */
export function toolCall(call: string, name: string, input: Fields, acts: boolean): Heard {
  const path = firstText(input, 'file_path', 'filePath', 'notebook_path');
  const edits =
    path === undefined
      ? []
      : [input, ...listIn(input.edits)].flatMap((edit) => replacementIn(path, edit) ?? []);
  const text =
    firstText(input, 'command', 'patchText') ??
    path ??
    firstText(input, 'pattern', 'url', 'query', 'description') ??
    JSON.stringify(input);
  return { kind: 'tool', call, name, text, acts, edits };
}

function replacementIn(path: string, edit: Fields): Replacement | undefined {
  const [before, after] = [
    firstText(edit, 'old_string', 'oldString'),
    firstText(edit, 'new_string', 'newString', 'content'),
  ];
  return (before ?? after) === undefined ? undefined : { path, before: before ?? '', after: after ?? '' };
}

/** The text of a result, which is a string or a list of blocks. */
export function textIn(content: unknown): string {
  return typeof content === 'string'
    ? content
    : listIn(content)
        .flatMap((block) => firstText(block, 'text') ?? [])
        .join('\n');
}
