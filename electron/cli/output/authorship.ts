import type { Passage } from '#shared/operations/loom/authorship.ts';
import type { Shares } from '#shared/shares.ts';
import { columns } from './print.ts';
import { indent, lines, percent, tableText, type Texts } from './text.ts';

const headings = ['Human', 'AI, reviewed', 'AI, unreviewed', 'Imported'];

function sharesTable(title: string, rows: [name: string, shares: Shares][]): string {
  const cells = rows.map(([name, { human, aiReviewed, aiUnreviewed, imported }]) => {
    const counts = [human, aiReviewed, aiUnreviewed, imported];
    const total = counts.reduce((sum, count) => sum + count);
    return [name, ...counts.map((count) => percent(count / (total || 1))), String(total)];
  });
  return columns([[title, ...headings, 'Characters'], ...cells]);
}

/** As `git diff --word-diff` marks them. */
function marked({ text, share, removed }: Passage): string {
  if (removed) return `[-${text}-]`;
  return share === 'aiUnreviewed' ? `{+${text}+}` : text;
}

export const authorshipTexts: Texts = {
  'stats.authorship'({ human, aiReviewed, aiUnreviewed, imported }) {
    const shares = {
      'By a human': human,
      'By AI, reviewed': aiReviewed,
      'By AI, unreviewed': aiUnreviewed,
      Imported: imported,
    };
    const total = human + aiReviewed + aiUnreviewed + imported || 1;
    return columns(
      Object.entries(shares).map(([name, count]) => [
        name,
        `${Math.round((100 * count) / total)}%`.padStart(4),
        `${count} characters`,
      ]),
    );
  },
  'authorship.trend': ({ days, unreviewed, earlier, worsening }) =>
    lines(
      sharesTable(
        'Day',
        days.filter((_, index) => (days.length - 1 - index) % 7 === 0).map((shares) => [shares.day, shares]),
      ),
      worsening &&
        `Unreviewed text has risen from ${percent(earlier)} to ${percent(unreviewed)}: telar review queue`,
    ),
  'authorship.breakdown': ({ types, projects, agents }) =>
    Object.entries({ Type: types, Project: projects, Agent: agents })
      .map(([title, parts]) =>
        sharesTable(
          title,
          parts.map((part) => [part.name || 'every project', part]),
        ),
      )
      .join('\n\n'),
  'authorship.text': ({ id, version, fields }) =>
    lines(
      `${id}, version ${version}: {+unreviewed+}, [-removed since your review-]`,
      ...fields.map(({ field, passages }) => `${field}:\n${indent(passages.map(marked).join(''))}`),
    ),
  'review.queue': (page) =>
    tableText(page, 'Everything that agents wrote has been read.', ({ id, version, unreviewed, title }) => [
      id,
      `version ${version}`,
      unreviewed === 0 ? 'text removed or moved' : `${unreviewed} unread`,
      title,
    ]),
  'review.mark': () => 'Marked as read.',
};
