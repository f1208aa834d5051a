import type { Reply } from '#shared/operations/index.ts';
import type { ObservedCommand } from '#shared/operations/queue/evidence.ts';
import type { Preview } from '#shared/operations/queue/landing.ts';
import type { ReviewComment } from '#shared/operations/queue/review.ts';
import { columns } from './print.ts';
import { indent, lines, listText, tableText, warningLines, type Texts } from './text.ts';

const outputLinesShown = 10;

function commandText({ outcome, fresh, at, command, hidden, output, proof }: ObservedCommand): string {
  const isTelling = proof !== undefined || outcome === 'failed';
  const heading = `${outcome.padEnd(7)}  ${fresh ? 'fresh' : 'stale'}  ${at.slice(0, 16)}Z  $ ${command.replaceAll('\n', '\n  ')}`;
  return lines(
    heading,
    hidden && '  (the command line hides its outcome)',
    isTelling &&
      output &&
      output
        .split('\n')
        .slice(-outputLinesShown)
        .map((line) => `  | ${line}`)
        .join('\n'),
  );
}

const commentText = ({ id, path, line, text, sent }: ReviewComment): string =>
  `${id} on ${path}:${line}${sent ? '' : ', not sent yet'}: ${text}`;

const section = (heading: string, entries: string[] = []): string | false =>
  entries.length > 0 && `${heading}:\n${indent(entries.join('\n'))}`;

function previewText({ commits, uncommitted, files }: Partial<Preview>): string {
  return lines(
    section(
      'Commits',
      commits?.map(({ commit, subject }) => `${commit.slice(0, 10)} ${subject}`),
    ),
    section('Committed first', uncommitted),
    section('Files that change', files),
  );
}

function landText(reply: Reply<'work.land'>): string {
  const { commit, into, from, files = [], checks, warnings } = reply;
  const what = from
    ? `It would merge ${from} into ${into}.`
    : `It would commit the work's own changes to ${into}.`;
  return lines(
    commit
      ? `Landed on ${into} as ${commit.slice(0, 10)}.`
      : files.length > 0 && lines(what, previewText(reply), section('Checks', checks)),
    ...warningLines(warnings),
  );
}

function publishText(reply: Reply<'work.publish'>): string {
  const { url, branch, remote, into, title, body, warnings } = reply;
  return lines(
    url ??
      lines(
        `It would push ${branch} to ${remote}, and open a pull request into ${into}.`,
        previewText(reply),
        `\n${title}\n\n${body}`,
      ),
    ...warningLines(warnings),
  );
}

export const reviewTexts: Texts = {
  'work.evidence': (page) =>
    listText(page, 'Telar saw it run no command.', (items) => items.map(commandText).join('\n')),
  'review.list': (page) =>
    tableText(page, 'No code waits to be read.', ({ id, code = '', finishedAt, title }) => [
      id,
      code,
      finishedAt,
      title,
    ]),
  'review.get': ({ concerns, proofs, read, comments }) =>
    lines(
      section(
        'Deserves a look',
        concerns.length === 0
          ? []
          : [columns(concerns.map(({ path = '', line, text }) => [line ? `${path}:${line}` : path, text]))],
      ),
      section('Tests and checks', proofs.map(commandText)),
      section('Read', read),
      section('Comments', comments.map(commentText)),
    ) || 'Nothing stands out.',
  'review.comment': commentText,
  'work.land': landText,
  'work.publish': publishText,
};
