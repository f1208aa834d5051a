import { dirname, isAbsolute, relative, sep } from 'node:path';
import { realPath } from '#core/kernel/disk/checkout.ts';
import type { CardChanges } from '#core/loom/cards/card-rules.ts';
import { createNode } from '#core/loom/cards/cards.ts';
import { indexingLast } from '#core/loom/cards/search.ts';
import { expectImportableSize, readDocument } from '#core/upkeep/imports/files.ts';
import { fitText } from '#core/upkeep/imports/fit.ts';
import { readFrontMatter } from '#core/upkeep/imports/formats/front-matter.ts';
import type { ImportJob } from '#core/upkeep/imports/importer.ts';
import { findRecords, fingerprint, insertRecord } from '#core/upkeep/imports/records.ts';
import { paragraphs } from '#core/upkeep/imports/source.ts';
import { importedAuthor } from '#core/upkeep/imports/text-aspects.ts';
import type { Warn } from '#core/upkeep/imports/warnings.ts';
import { oneLine } from '#shared/fields.ts';
import { say } from '#shared/messages/say.ts';
import type { ImportCounts } from '#shared/operations/upkeep/imports.ts';
import { findDocuments } from './documents.ts';
import { scopeOf } from './scope.ts';
import { withoutSetupText } from './setup-text.ts';
import { readStatements } from './statements.ts';
import { plain } from './vocabulary.ts';

interface Proposal {
  /** The same for the same words, wherever the statement moves and however it is formatted. */
  key: string;
  card: CardChanges;
}

const longestTitle = 600;
const longestTopic = 200;

/** Proposes the statements that were never proposed before, whatever has become of those that were. */
export async function harvest(path: string, job: ImportJob): Promise<ImportCounts> {
  const { slices, destination, warn } = job;
  const files = await findDocuments(path, warn);
  if (files.length === 0) warn(say('harvest.noDocuments'));
  const folder = files[0] === path ? dirname(path) : path;
  const counts = { created: 0, updated: 0, unchanged: 0, skipped: 0 };
  const seen = new Set<string>();
  const fresh: Proposal[] = [];
  let characters = 0;

  for (const file of files) {
    const name = nameOf(file, folder, job.projectFolder);
    const text = await readDocument(file, name, warn);
    if (text === undefined) counts.skipped += 1;
    characters += text?.length ?? 0;
    expectImportableSize(path, characters);
    await slices.read(proposalsIn(withoutSetupText(name, text ?? ''), name, warn), ({ db }, proposal) => {
      if (seen.has(proposal.key)) return;
      seen.add(proposal.key);
      if (findRecords(db, destination, { id: proposal.key }).length > 0) counts.unchanged += 1;
      else fresh.push(proposal);
    });
  }

  if (seen.size === 0 && files.length > counts.skipped) warn(say('harvest.noStatements'));

  let done = 0;
  await slices.write(
    job.dryRun ? [] : fresh,
    (call, { key, card }) => {
      const { project } = destination;
      const rule = createNode(call, {
        type: 'rule',
        status: 'proposed',
        card,
        project,
        author: importedAuthor,
      });
      insertRecord(call.db, destination.format, key, rule.id);
      done += 1;
    },
    { around: indexingLast, committed: () => slices.progress(done, fresh.length) },
  );
  return { ...counts, created: fresh.length };
}

function* proposalsIn(text: string, name: string, warn: Warn): Generator<Proposal> {
  const { fields = {}, body: markdown = text, lines = 0 } = readFrontMatter(text) ?? {};
  const scope = scopeOf(name, fields, warn);
  const firstTopics = new Map<string, string | undefined>();
  for (const { title, body, line, topic } of readStatements(markdown)) {
    const wording = plain(title).replaceAll(/[`.!]/g, '').trim();
    if (!firstTopics.has(wording)) firstTopics.set(wording, topic);
    // "Delete it after merging" under two headings of one document is two rules.
    const context = firstTopics.get(wording) === topic ? '' : topic;
    const source = oneLine(`${name}:${line + lines}`);
    const isLong = title.length > longestTitle;
    yield {
      key: fingerprint([wording, context, scope.paths]),
      card: {
        title: isLong ? `${title.slice(0, longestTitle).toWellFormed()}…` : title,
        body: fitText(paragraphs(isLong ? title : '', body), source, warn),
        topic: oneLine(topic ?? name)
          .slice(0, longestTopic)
          .toWellFormed(),
        source,
        ...scope,
      },
    };
  }
}

/** A document's path in its project or, when it is outside, in the folder that was harvested. */
function nameOf(file: string, folder: string, projectFolder: string | undefined): string {
  const inFolder = relative(folder, file);
  const toFolder = projectFolder === undefined ? '..' : relative(projectFolder, realPath(folder));
  const isInside = toFolder.split(sep)[0] !== '..' && !isAbsolute(toFolder);
  return (isInside && toFolder ? toFolder + sep + inFolder : inFolder).replaceAll(sep, '/');
}
