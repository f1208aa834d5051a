import { httpStatus, type Failure } from '#shared/errors.ts';

export const exitCodes = { failed: 1, refused: 2, conflict: 3, badInput: 4, unreachable: 5 } as const;

export function exitCodeOf({ code }: Failure): number {
  const status = httpStatus(code);
  if (status === 400 || status === 413) return exitCodes.badInput;
  if (status === 401 || status === 403 || status === 429) return exitCodes.refused;
  if (status === 409) return exitCodes.conflict;
  return status === 503 ? exitCodes.unreachable : exitCodes.failed;
}

/** Stored text could otherwise move the cursor, or reorder what the owner reads. */
export function inert(text: string): string {
  return text
    .replaceAll('\r\n', '\n')
    .replaceAll(
      /[^\P{Cc}\n\t]|\p{Bidi_Control}/gu,
      (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`,
    );
}

function write(stream: NodeJS.WriteStream, text: string, end = '\n'): void {
  // A reader such as `head` may leave before the end.
  if (stream.listenerCount('error') === 0) stream.on('error', () => {});
  stream.write(text + end);
}

/** Returns the exit code of success, for a command to return. */
export function print(text: string): 0 {
  write(process.stdout, inert(text));
  return 0;
}

export function printExactly(text: string): void {
  write(process.stdout, text, '');
}

export function printJson(value: unknown): 0 {
  write(process.stdout, JSON.stringify(value));
  return 0;
}

export function printFailure(error: Failure, asJson: boolean): void {
  if (asJson) return void printJson({ error });
  const hint = error.hint === undefined ? '' : `\nhint: ${error.hint}`;
  // Notes for the agent may follow a blank line, and the code is no part of them.
  const message = error.message.replace(/(?=\n\nA note)|$/, ` [${error.code}]`);
  write(process.stderr, inert(`telar: ${message}${hint}`));
}

/** Aligns rows of cells. The last cell of a row may be of any length. */
export function columns(rows: string[][]): string {
  const widths: number[] = [];
  for (const row of rows) {
    for (const [column, cell] of row.slice(0, -1).entries())
      widths[column] = Math.max(widths[column] ?? 0, cell.length);
  }
  const align = (row: string[]): string =>
    row.flatMap((cell, column) => (widths[column] === 0 ? [] : cell.padEnd(widths[column] ?? 0))).join('  ');
  return rows.map((row) => align(row).trimEnd()).join('\n');
}
