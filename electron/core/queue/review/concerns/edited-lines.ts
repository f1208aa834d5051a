export interface Line {
  /** From 1, in the version that has it. */
  number: number;
  /** Trimmed, so that a line which was only indented is the same line. */
  text: string;
}

/** What a work did to the lines of one text file. A line that only moved within it is in neither list. */
export interface EditedLines {
  path: string;
  isDeleted: boolean;
  /** The whole of its new version. */
  content: string;
  added: Line[];
  removed: Line[];
}

export function editedLines(
  path: string,
  before: string | undefined,
  after: string | undefined,
): EditedLines {
  const [was, is] = [linesOf(before), linesOf(after)];
  return {
    path,
    isDeleted: after === undefined,
    content: after ?? '',
    added: surplus(is, was),
    removed: surplus(was, is),
  };
}

function linesOf(content = ''): Line[] {
  return content.split('\n').map((text, position) => ({ number: position + 1, text: text.trim() }));
}

/** Those of `lines` that are left when each of `others` has taken an equal one away. */
export function surplus(lines: Line[], others: Line[]): Line[] {
  const counts = new Map<string, number>();
  for (const { text } of others) counts.set(text, (counts.get(text) ?? 0) + 1);
  return lines.filter(({ text }) => {
    const count = counts.get(text) ?? 0;
    counts.set(text, count - 1);
    return count <= 0;
  });
}
