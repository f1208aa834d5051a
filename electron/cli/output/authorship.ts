import { columns } from './print.ts';
import { tableText, type Texts } from './text.ts';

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
  'review.queue': (page) =>
    tableText(page, 'Everything that agents wrote has been read.', ({ id, version, unreviewed, title }) => [
      id,
      `version ${version}`,
      `${unreviewed} unread`,
      title,
    ]),
  'review.mark': () => 'Marked as read.',
};
