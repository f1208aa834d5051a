import { hash } from 'node:crypto';
import { z } from 'zod';
import type { Span } from '../matching/text.ts';

// Version 3.0.0 of the Git AI Standard: which lines of each file a commit got from which agent, then `---`, then JSON.

export const notesRef = 'refs/notes/ai';

export interface NotedAgent {
  tool: string;
  /** Its session. */
  id: string;
}

export interface Attestation {
  /** From the top of the repository. */
  path: string;
  /** An old note may have its agent's record in another. */
  by: Partial<NotedAgent> | 'human';
  spans: Span[];
}

const divider = '---';
const records = z.record(z.string(), z.object({ agent_id: z.object({ tool: z.string(), id: z.string() }) }));
const metadata = z.object({
  schema_version: z.string().startsWith('authorship/3.'),
  prompts: records.default({}),
  sessions: records.default({}),
});
const entryLine = /^ {2}(\S+) ((?:\d+(?:-\d+)?,?)+)\s*$/;

/** Undefined for a note that is damaged, or of another format. */
export function parseNote(note: string): Attestation[] | undefined {
  const lines = note.split(/\r?\n/);
  const end = lines.indexOf(divider);
  const known = end === -1 ? undefined : metadataIn(lines.slice(end + 1).join('\n'));
  if (known === undefined) return undefined;

  const attestations: Attestation[] = [];
  let path: string | undefined;
  for (const line of lines.slice(0, end).filter((each) => each.trim() !== '')) {
    if (!line.startsWith('  ')) {
      path = /^"(.+)"$/.exec(line)?.[1] ?? line;
      continue;
    }
    const [, key = '', ranges] = entryLine.exec(line) ?? [];
    const spans = ranges?.split(',').filter(Boolean).map(spanOf);
    if (path === undefined || !spans?.every(({ start, end: last }) => start >= 0 && last > start))
      return undefined;
    const record = known.sessions[key.split('::')[0] ?? ''] ?? known.prompts[key];
    attestations.push({ path, by: key.startsWith('h_') ? 'human' : (record?.agent_id ?? {}), spans });
  }
  return attestations;
}

function metadataIn(json: string): z.infer<typeof metadata> | undefined {
  try {
    return metadata.parse(JSON.parse(json));
  } catch {
    return undefined;
  }
}

function spanOf(range: string): Span {
  const [first = 0, last = first] = range.split('-').map(Number);
  return { start: first - 1, end: last };
}

/** git-ai reads a note line by line, and knows no escapes. */
export const canBeNoted = (path: string): boolean => path !== divider && !/[\r\n"]/.test(path);

export function formatNote(commit: string, attestations: (Attestation & { by: NotedAgent })[]): string {
  const idOf = (text: string): string => hash('sha256', text).slice(0, 14);
  const sessionOf = ({ tool, id }: NotedAgent): string => `s_${idOf(`${tool}:${id}`)}`;
  const rangeOf = ({ start, end }: Span): string => (end === start + 1 ? `${end}` : `${start + 1}-${end}`);
  const files = [...Map.groupBy(attestations, ({ path }) => path)].flatMap(([path, entries]) => [
    /\s/.test(path) ? `"${path}"` : path,
    ...entries.map(
      ({ by, spans }) =>
        `  ${sessionOf(by)}::t_${idOf(`${commit} ${by.id} ${path}`)} ${spans.map(rangeOf).join()}`,
    ),
  ]);
  const sessions = Object.fromEntries(
    attestations.map(({ by }) => [
      sessionOf(by),
      { agent_id: { tool: by.tool, id: by.id, model: 'unknown' } },
    ]),
  );
  const json = { schema_version: 'authorship/3.0.0', base_commit_sha: commit, prompts: {}, sessions };
  return [...files, divider, JSON.stringify(json, null, 2), ''].join('\n');
}

const copilotTool = 'github-copilot-cli';

/** git-ai's name for a host. */
export const toolOf = (host: string | null): string =>
  host === 'copilot' ? copilotTool : (host ?? 'unknown');
export const hostOf = (tool: string): string => (tool === copilotTool ? 'copilot' : tool);
