import type { Link, LoomNode } from '#shared/cards.ts';
import type { Reply } from '#shared/operations/index.ts';
import { dayOf, dayOrMoment } from '#shared/time.ts';
import { columns } from './print.ts';
import { fieldsText, indent, lines, summaryCells, tableText, type Texts } from './text.ts';

const linkText = ({ from, relation, to }: Link): string => `${from} ${relation} ${to}`;
const versionText = ({ id, status, version }: LoomNode): string =>
  `${id} is ${status}, at version ${version}.`;

function cardText(node: Reply<'node.get'>): string {
  const {
    id,
    type: _type,
    title,
    body,
    criteria,
    met,
    whyNot,
    links,
    linked,
    notices: _notices,
    ...rest
  } = node;
  const titles = new Map(linked.map((other) => [other.id, other.title]));
  const details = {
    ...rest,
    due: rest.due && dayOrMoment(rest.due),
    notBefore: rest.notBefore && dayOrMoment(rest.notBefore),
    whyNot: node.status === 'closed' ? undefined : whyNot?.map(({ message }) => message),
    criteria: criteria?.map(
      (text, index) => `${index + 1}. [${met?.includes(index + 1) ? 'x' : ' '}] ${text}`,
    ),
    links: links.map(
      (link) => `${linkText(link)}: ${titles.get(link.from === id ? link.to : link.from) ?? ''}`,
    ),
  };
  return lines(`${id}: ${title}`, body && `\n${indent(body)}\n`, fieldsText(details));
}

export const cardTexts: Texts = {
  'node.create': ({ id, title, similar }) =>
    lines(
      `Created ${id}: ${title}`,
      similar.length > 0 && 'It looks like:',
      indent(
        columns(
          similar.map((other) => [other.id, `by ${other.author}`, dayOf(other.createdAt), other.title]),
        ),
      ),
    ),
  'node.get': cardText,
  'node.update': versionText,
  'node.retire': versionText,
  'node.restore': versionText,
  'node.list': (page) => tableText(page, 'No such cards.', (item) => summaryCells(item)),
  'node.search': (page) =>
    tableText(page, 'Nothing matches.', (item) =>
      summaryCells({ ...item, title: lines(item.title, item.match && `  > ${item.match}`) }),
    ),
  'node.revisions': (page) =>
    tableText(page, '', ({ version, at, author, changed, correction, events = [] }) => [
      String(version),
      at,
      author,
      lines(
        changed.join(', '),
        correction && indent(fieldsText({ correction })),
        ...events.map((each) => indent(`${each.event} by ${each.author} at ${each.at}`)),
      ),
    ]),
  'node.links': (page) => tableText(page, 'It has no links.', (link) => [linkText(link), link.other.title]),
  'node.mentions': (page) => tableText(page, 'Nothing mentions it.', (item) => summaryCells(item)),
  'node.graph': ({ nodes, links, cut }) =>
    lines(
      columns(nodes.map((node) => summaryCells(node))),
      ...links.map(linkText),
      cut && 'There is more: telar node links ID',
    ),
  'rule.topics': (page) =>
    tableText(page, 'No rule has a topic.', ({ count, topic }) => [String(count), topic]),
  'link.add': (link) => `Linked: ${linkText(link)}`,
  'link.remove': (link) => `Unlinked: ${linkText(link)}`,
  'project.add': ({ id, path, resource }) => `${path} is ${id}, with the resource ${resource}.`,
  'project.update': ({ id, name, path }) => `${id} is ${name}, at ${path}.`,
  'project.list': (page) =>
    tableText(page, 'No projects yet: telar project add .', ({ id, name, path }) => [id, name, path]),
};
