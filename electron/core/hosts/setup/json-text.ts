import { createScanner, parseTree, type Node, type ParseError } from 'jsonc-parser';
import { jsonFault } from '#core/kernel/disk/json-faults.ts';
import { TelarError } from '#shared/errors.ts';
import { say } from '#shared/messages/say.ts';
import { lineEndOf } from './edits.ts';

// The `modify` of jsonc-parser lays out the neighbours of a change anew. These two edits undo each other exactly.

export function parseSettings(text: string): Node {
  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { allowTrailingComma: true });
  const [error] = errors;
  if (error !== undefined) {
    const line = text.slice(0, error.offset).split('\n').length;
    throw new TelarError('invalid', say('hosts.notJson', { line, cause: jsonFault(error) }));
  }
  if (root?.type !== 'object') throw new TelarError('invalid', say('hosts.fileNotAnObject'));
  return root;
}

/** What stands between the brackets of an object or a list. */
export function insideOf(text: string, container: Node): string {
  return text.slice(container.offset + 1, endOf(container) - 1);
}

export function withInside(text: string, container: Node, inside: string): string {
  return text.slice(0, container.offset + 1) + inside + text.slice(endOf(container) - 1);
}

/** Adds a last member, laid out like the rest of the file. `key` is for an object. */
export function append(text: string, container: Node, key: string | undefined, value: unknown): string {
  const inside = insideOf(text, container);
  const last = container.children?.at(-1);
  const isMinified = text.includes('"') && !text.trim().includes('\n');
  const isInline = last === undefined ? isMinified : !inside.slice(inside.trimEnd().length).includes('\n');
  const step = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const outer = lineEndOf(text) + indentAt(text, container.offset);
  const lead = isInline ? '' : outer + step;
  const name = key === undefined ? '' : `${JSON.stringify(key)}:${isInline ? '' : ' '}`;
  const member = lead + name + JSON.stringify(value, undefined, isInline ? '' : step).replaceAll('\n', lead);

  if (inside.trim() === '') return withInside(text, container, isInline ? member : member + outer);
  // It goes after any comment, which so stays beside what it explains.
  const at = container.offset + 1 + inside.trimEnd().length;
  if (last === undefined) return text.slice(0, at) + member + text.slice(at);
  if (commaAfter(text, last) !== undefined) return `${text.slice(0, at)}${member},${text.slice(at)}`;
  return `${text.slice(0, endOf(last))},${text.slice(endOf(last), at)}${member}${text.slice(at)}`;
}

/** Takes out a value, with its key, its comma and the blanks before it. */
export function without(text: string, value: Node): string {
  const member = value.parent?.type === 'property' ? value.parent : value;
  const siblings = member.parent?.children ?? [];
  const previous = siblings[siblings.indexOf(member) - 1];
  const comma = commaAfter(text, member) ?? (previous && commaAfter(text, previous));
  const blanked = comma === undefined ? text : `${text.slice(0, comma)}\0${text.slice(comma + 1)}`;
  const [before, after] = [blanked.slice(0, member.offset), blanked.slice(endOf(member))];
  // What follows on the same line must not be pulled up into a comment.
  const keepsLine = /\n\s*$/.test(before) && !/^\0?[ \t]*\r?\n/.test(after);
  return ((keepsLine ? before : before.trimEnd()) + after).replace('\0', '');
}

function endOf({ offset, length }: Node): number {
  return offset + length;
}

function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', offset) + 1, offset))?.[0] ?? '';
}

function commaAfter(text: string, member: Node): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(endOf(member));
  scanner.scan();
  return text[scanner.getTokenOffset()] === ',' ? scanner.getTokenOffset() : undefined;
}
