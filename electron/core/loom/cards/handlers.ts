import { chosenProject } from '#core/identity/projects/locate.ts';
import type { Handlers, ReadCall } from '#core/kernel/dispatch/call.ts';
import { shownTo } from '#core/loom/confidentiality/visibility.ts';
import { linksOf } from '#core/loom/links/graph.ts';
import { addLink, removeLink } from '#core/loom/links/linking.ts';
import { listMentions } from '#core/loom/links/mentions.ts';
import { listLinks, neighbourhoodOf } from '#core/loom/links/neighbours.ts';
import { readCursor, toPage } from '#db/paging.ts';
import { query } from '#db/query.ts';
import type { LoomNode } from '#shared/cards.ts';
import { limits } from '#shared/limits.ts';
import type { cardOperations } from '#shared/operations/loom/cards.ts';
import { iso } from '#shared/time.ts';
import { expectVersion, readRevision } from './cards.ts';
import { addNode, editNode, restoreNode, retireNode, reviveNode } from './editing.ts';
import { lookAlikes } from './look-alikes.ts';
import { moveNode } from './moving.ts';
import { listRevisions } from './revisions.ts';
import { requireNode, toSummary, updateNode, visibleIn } from './rows.ts';
import { mayNameCommit, searchNodes, termsOf, type CommitSearch } from './search.ts';

/** The queue lends `presentNode`, because a work's card is shown with its place there. */
export const cardHandlers = (
  presentNode: (call: ReadCall, id: string) => LoomNode,
  worksIn: CommitSearch,
): Handlers<typeof cardOperations> => ({
  'node.create'(call, { type, ...draft }) {
    const node = addNode(call, type, draft);
    return { ...presentNode(call, node.id), similar: lookAlikes(call.db, node) };
  },

  'node.get'(call, { id, withLinks, bodyFrom }) {
    const node = presentNode(call, id);
    const links = withLinks ? linksOf(call.db, id) : [];
    const others = [...new Set(links.map(({ from, to }) => (from === id ? to : from)))];
    const linked = others.slice(0, limits.pageItems).map((other) => toSummary(requireNode(call.db, other)));
    return { ...node, body: node.body.slice(bodyFrom), links, linked };
  },

  'node.update'(call, { id, version, project, confidential, correction, ...changes }) {
    const node = requireNode(call.db, id);
    expectVersion(node, version);
    if (project !== undefined) moveNode(call, node, project);
    editNode(call, requireNode(call.db, id), changes, { correction });
    if (confidential !== undefined) updateNode(call, id, { confidential: confidential ? 1 : 0 });
    return presentNode(call, id);
  },

  'node.list'({ db, actor, place }, { type, status, current, topic, newestFirst, project, limit, cursor }) {
    let nodes = query
      .selectFrom('nodes')
      .selectAll()
      .where(visibleIn(chosenProject(db, place, project)))
      .where(shownTo(actor));
    if (type !== undefined) nodes = nodes.where('type', '=', type);
    if (status !== undefined) nodes = nodes.where('status', '=', status);
    if (current) nodes = nodes.where('status', 'not in', ['retired', 'proposed']);
    if (topic !== undefined) nodes = nodes.where('topic', '=', topic);
    if (cursor !== undefined) nodes = nodes.where('key', newestFirst ? '<' : '>', readCursor(cursor, 1)[0]);
    return toPage(
      db.all(nodes.orderBy('key', newestFirst ? 'desc' : 'asc').limit(limit + 1)),
      limit,
      ({ key }) => [key],
      toSummary,
    );
  },

  'node.search': {
    async prepare(stage, { query: words, type, project, limit, cursor }) {
      const offset = cursor === undefined ? 0 : readCursor(cursor, 1)[0];
      const inCommits = new Map<string, string[]>();
      for (const term of termsOf(words).filter(mayNameCommit))
        inCommits.set(term, await worksIn(stage, project, term));
      return ({ db, actor, place }) => {
        const search = { actor, words, type, project: chosenProject(db, place, project), inCommits };
        return toPage(
          searchNodes(db, { ...search, limit: limit + 1, offset }),
          limit,
          () => [offset + limit],
          (node) => ({ ...toSummary(node), match: node.match }),
        );
      };
    },
  },

  'node.links': listLinks,
  'node.mentions': listMentions,
  'node.graph': (call, { id, depth }) => neighbourhoodOf(call, requireNode(call.db, id), depth),

  'rule.topics'({ db, actor, place }, { status, project, limit, cursor }) {
    const offset = cursor === undefined ? 0 : readCursor(cursor, 1)[0];
    const topics = query
      .selectFrom('nodes')
      .select((eb) => [eb.ref('topic').$notNull().as('topic'), eb.fn.countAll<number>().as('count')])
      .where('status', '=', status)
      .where('topic', 'is not', null)
      .where(visibleIn(chosenProject(db, place, project)))
      .where(shownTo(actor))
      .groupBy('topic')
      .orderBy('topic');
    return toPage(
      db.all(topics.limit(limit + 1).offset(offset)),
      limit,
      () => [offset + limit],
      (row) => row,
    );
  },

  'node.retire'(call, { id, version }) {
    const node = requireNode(call.db, id);
    expectVersion(node, version ?? node.version);
    retireNode(call, node);
    return presentNode(call, id);
  },

  'node.revisions': ({ db }, { id, limit, cursor }) => listRevisions(db, requireNode(db, id), limit, cursor),

  'node.revision'({ db }, { id, revision }) {
    const { card, version, at, author } = readRevision(db, requireNode(db, id).id, revision);
    return { id, version, ...card, at: iso(at), author: author.name, authorKind: author.kind };
  },

  'node.restore'(call, { id, version, revision }) {
    const node = requireNode(call.db, id);
    expectVersion(node, version);
    if (revision === undefined) reviveNode(call, node);
    else restoreNode(call, node, revision);
    return presentNode(call, id);
  },

  'link.add'(call, link) {
    addLink(call, link);
    return link;
  },

  'link.remove'(call, link) {
    removeLink(call, link);
    return link;
  },
});
