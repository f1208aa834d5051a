import type { AuthoredRange } from '#shared/operations/code/lines.ts';
import type { LineReason } from '#shared/operations/queue/lines.ts';
import { lineShareNames, type LineShares } from '#shared/shares.ts';
import { dayOf } from '#shared/time.ts';
import { columns } from './print.ts';
import { indent, lines, percent, tableText, type Texts } from './text.ts';

const headings = { human: 'Human', aiReviewed: 'AI, read', aiUnreviewed: 'AI, unread', unknown: 'Unknown' };

const sizeOf = (count: number): string => (count === 1 ? '1 line' : `${count} lines`);

function sharesTable(title: string, rows: [name: string, shares: LineShares][]): string {
  return columns([
    [title, ...lineShareNames.map((name) => headings[name])],
    ...rows.map(([name, shares]) => [name, ...lineShareNames.map((share) => String(shares[share]))]),
  ]);
}

function classOf({ author, read }: Pick<AuthoredRange, 'author' | 'read'>): string {
  return headings[author === 'ai' ? (read ? 'aiReviewed' : 'aiUnreviewed') : author];
}

const rangesText = (ranges: AuthoredRange[]): string =>
  columns(
    ranges.map((range) => [
      range.from === range.to ? `${range.to}` : `${range.from}-${range.to}`,
      classOf(range),
      range.work ?? '',
    ]),
  );

function authorText({ author, agent, writtenAt, read, reading }: LineReason): string {
  if (author === 'human') return "Written by a human, outside every agent's call.";
  if (author === 'unknown') return 'Its author is unknown: Telar did not see it being written.';
  const who = [agent?.host, agent?.session && `session ${agent.session}`].filter(Boolean).join(', ');
  const written = `Written by an AI${who && ` (${who})`}${writtenAt ? ` on ${dayOf(writtenAt)}` : ''}.`;
  if (reading) return `${written} ${reading.by} read it on ${dayOf(reading.at)}.`;
  return `${written} ${read ? 'The owner has read it.' : 'No human has read it.'}`;
}

function reasonText(reason: LineReason): string {
  const { path, line, text, work, commit, rules } = reason;
  const section = (title: string, entries: (string | undefined)[]): string | false =>
    entries.some(Boolean) && `${title}:\n${indent(lines(...entries))}`;
  const story =
    work &&
    lines(
      `${work.id} (${work.status}): ${work.title}`,
      section('Brief', [work.brief]),
      section(
        'Decisions',
        work.decisions.map((each) => `- ${each.text}${each.why ? `\n  Why: ${each.why}` : ''}`),
      ),
      section(
        "The owner's answers",
        work.answers.map(({ question, answer }) => `- ${question}\n  ${answer}`),
      ),
      section('Result', [work.result]),
    );
  const around = lines(
    commit && `Commit ${commit.id.slice(0, 7)} by ${commit.author} on ${dayOf(commit.at)}: ${commit.subject}`,
    section(
      'Rules for this file',
      rules.map(({ id, title }) => `${id}: ${title}`),
    ),
  );
  return [`${path}:${line}  ${text}\n${authorText(reason)}`, story, around].filter(Boolean).join('\n\n');
}

export const lineTexts: Texts = {
  'code.why': reasonText,
  'code.blame': ({ lines: ranges, warnings = [] }) =>
    lines(rangesText(ranges), ...warnings) || 'The file is empty.',
  'stats.code'({ warnings = [], ...shares }) {
    const total = lineShareNames.reduce((sum, name) => sum + shares[name], 0) || 1;
    const rows = lineShareNames.map((name) => [
      headings[name],
      percent(shares[name] / total).padStart(4),
      sizeOf(shares[name]),
    ]);
    return lines(columns(rows), ...warnings);
  },
  'code.trend': ({ days, unreviewed, earlier, worsening, counting, warnings }) =>
    lines(
      sharesTable(
        'Day',
        days.filter((_, index) => (days.length - 1 - index) % 7 === 0).map((shares) => [shares.day, shares]),
      ),
      worsening &&
        `Unread code has risen from ${percent(earlier)} to ${percent(unreviewed)}: telar code unread --owner`,
      counting &&
        'A count is under way, and these figures are from before it. `telar stats code` waits for it.',
      ...warnings,
    ),
  'code.map': ({ entries, more }) =>
    lines(
      sharesTable(
        'Path',
        entries.map((entry) => [entry.kind === 'folder' ? `${entry.path}/` : entry.path, entry]),
      ),
      more > 0 && `There are ${more} more.`,
    ),
  'code.unread': (page) =>
    tableText(page, 'All the code that agents wrote has been read.', ({ path, unread, edits, rules }) => [
      path,
      `${unread} unread`,
      edits === 1 ? '1 edit' : `${edits} edits`,
      rules.map(({ id }) => id).join(', '),
    ]),
  'code.file'({ version, text, lines: ranges }) {
    const texts = text.split(/\r?\n/);
    const rows = ranges.flatMap((range) =>
      texts
        .slice(range.from - 1, range.to)
        .map((line, offset) => [classOf(range), range.work ?? '', `${range.from + offset}`, line]),
    );
    return lines(`Version ${version}`, columns(rows));
  },
  'code.read': ({ lines: ranges }) => rangesText(ranges),
  'code.notes': ({ commits }) =>
    commits.length === 0
      ? "Every commit with an AI's lines has a note already."
      : lines(
          columns(
            commits.map(({ commit, lines: count }) => [commit.slice(0, 7), `${sizeOf(count)} by an AI`]),
          ),
          'Telar pushes nothing. To share the notes once they are written: git push origin refs/notes/ai',
        ),
};
