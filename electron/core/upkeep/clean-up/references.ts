import { existsSync } from 'node:fs';
import { isAbsolute, join, relative } from 'node:path';
import type { ReadCall } from '#core/kernel/dispatch/call.ts';
import { textOf } from '#core/loom/authorship/spans.ts';
import { findNode, type NodeRow } from '#core/loom/cards/rows.ts';
import { sourcesOf } from '#core/loom/links/graph.ts';
import { query } from '#db/query.ts';
import type { Reader } from '#db/store.ts';
import type { Card, Link } from '#shared/cards.ts';
import type { Cause } from '#shared/findings.ts';
import { nodeIdPattern } from '#shared/vocabulary.ts';
import { detailOf, type Trouble } from './trouble.ts';

export const proseFields = [
  'title',
  'body',
  'access',
  'usage',
  'state',
  'when',
  'steps',
  'onFailure',
  'why',
  'verification',
] as const;

const mostFilesSought = 100;

const codeBlocks = /^ {0,3}(`{3}|~{3})[^]*?(?:^ {0,3}\1|(?![^]))/gm;
/** A file in a folder, with the line or anchor that may follow it. A first folder with a dot in it is a host. */
const filePointer =
  /^((?:\.?\/)?\.?[\p{L}\p{N}_-]+\/(?:[\p{L}\p{N}_.@-]+\/)*[\p{L}\p{N}_.-]+\.[a-z][a-z\d]{0,7})(?:[:#][\w-]*)*[.:!?]*$/u;
const document = /\.(?:mdx?|txt|rst|adoc|pdf)$/;
const writing = /\b(?:creat|add|writ|new\b|generat|document|renam|mov|crea|añad|escrib|nuev|genera)/i;
/** As in "React/Next.js". */
const productName = /^[^.]*\/(?:node|next|vue|nuxt|express|three|d3)\.js$/i;

export function brokenReferences({ db }: ReadCall, node: NodeRow, card: Card): Trouble[] {
  const prose = proseFields.map((field) => textOf(card, field).replaceAll(codeBlocks, '')).join('\n');
  const mentioned = [...new Set(prose.match(nodeIdPattern))];
  const named: [Cause, string[]][] = [
    ['missing_node', [...mentioned.filter((id) => !findNode(db, id)), ...missingAtSource(db, node, prose)]],
    ['missing_file', missingFiles(db, node, card, prose)],
    ['replaced_node', mentioned.filter((id) => ![id, node.id].includes(successorOf(db, id)))],
    ['retired_link', linksToRetired(db, node).map(({ to }) => to)],
  ];
  return named.flatMap(([cause, names]) => (names.length === 0 ? [] : [{ cause, detail: detailOf(names) }]));
}

/** The node at the end of the pointers that lead from `id`, which is itself when there are none. */
export function successorOf(db: Reader, id: string): string {
  const chain = new Set([id]);
  for (const replaced of chain) chain.add(db.get(sourcesOf(replaced, 'replaces'))?.id ?? id);
  return [...chain].at(-1) ?? id;
}

export function linksToRetired(db: Reader, { id }: NodeRow): Link[] {
  const retired = query
    .selectFrom('links')
    .crossJoin('nodes')
    .select(['source as from', 'relation', 'target as to'])
    .whereRef('nodes.id', '=', 'links.target')
    .where('source', '=', id)
    .where('relation', '!=', 'replaces')
    .where('nodes.status', '=', 'retired');
  return db.all(retired).filter(({ to }) => successorOf(db, to) === to);
}

/** Imported text names other items as its source did: bd-a3f8 beside bd-41. With no digit it is a word. */
function missingAtSource(db: Reader, node: NodeRow, prose: string): string[] {
  const prefix = node.external_id?.match(/^[a-z]+-/i)?.[0];
  if (prefix === undefined) return [];
  const ids = new RegExp(`(?<![\\w/-])${prefix}(?=[a-z]{0,5}\\d)[a-z\\d]{1,6}(?:\\.\\d+)*(?![\\w-])`, 'g');
  const siblings = query
    .selectFrom('imported as own')
    .innerJoin('imported', 'imported.format', 'own.format')
    .select('imported.node')
    .where('own.node', '=', node.id);
  return [...new Set(prose.match(ids))].filter(
    (id) => !db.get(siblings.where('imported.source_id', '=', id)),
  );
}

function missingFiles(db: Reader, node: NodeRow, card: Card, prose: string): string[] {
  // A brief names the files that it is going to write. Only a document that it cites must be there already.
  const isBrief = node.type === 'work';
  const lines = `${prose}\n${card.source ?? ''}`.split('\n').filter((line) => line.includes('/'));
  const cited = lines.filter((line) => !isBrief || !writing.test(line)).flatMap(pointersIn);
  const harvestedFrom = card.source?.match(/^([\w.-]+\.\w+):\d+$/)?.slice(1) ?? [];
  const pointers = [...new Set([...cited, ...harvestedFrom])]
    .filter((path) => !isBrief || (document.test(path) && !card.paths?.includes(path)))
    .slice(0, mostFilesSought);
  if (pointers.length === 0) return [];

  const projects = query.selectFrom('projects').select('path');
  const folders = db
    .all(node.project === null ? projects : projects.where('id', '=', node.project))
    .map(({ path }) => path)
    .filter((path) => existsSync(path));
  return pointers.filter((pointer) => {
    const places = folders.flatMap((folder) => within(folder, pointer));
    return places.length > 0 && !places.some((place) => existsSync(place));
  });
}

function pointersIn(line: string): string[] {
  return line
    .split(/[\s`'"()[\],;]+/)
    .flatMap((word) => (word.length <= 300 && word.match(filePointer)?.[1]) || [])
    .filter((path) => !productName.test(path));
}

/** Nothing outside a project is looked at, so a scan tells an agent nothing about the rest of the disk. */
function within(folder: string, pointer: string): string[] {
  const place = isAbsolute(pointer) ? pointer : join(folder, pointer);
  return relative(folder, place).startsWith('..') ? [] : [place];
}
