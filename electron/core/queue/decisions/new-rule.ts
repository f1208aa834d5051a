import { ownersLanguage } from '#core/identity/owner/language.ts';
import type { Call } from '#core/kernel/dispatch/call.ts';
import type { Author } from '#core/loom/authorship/author.ts';
import { recordReview } from '#core/loom/authorship/ledger.ts';
import { currentRevision } from '#core/loom/cards/cards.ts';
import { addNode } from '#core/loom/cards/editing.ts';
import { requireNode, type NodeRow } from '#core/loom/cards/rows.ts';
import { latestLease } from '#core/queue/claims/leases.ts';
import { shortened } from '#shared/shortened.ts';

const verification = { en: 'The owner reads the diff.', es: 'El propietario lee el diff.' };

/** Something that was said about a work, and is to hold for later work too. */
interface Saying {
  work: string;
  text: string;
  why?: string | null;
  title?: string;
  /** With none, it applies to all the work of the project. */
  paths: string[];
  /** Default: the owner. */
  author?: Author;
}

export function ruleFrom(call: Call, { work, text, why, title, paths, author }: Saying): NodeRow {
  const { db } = call;
  const { project, confidential } = requireNode(db, work);
  const heading = title ?? shortened(text.trim().split(/\r?\n/)[0] ?? '', 120);
  const card = {
    title: heading,
    body: [heading !== text.trim() && text, why].filter(Boolean).join('\n\n'),
    verification: verification[ownersLanguage(db)],
    ...(paths.length > 0 ? { paths } : { always: true }),
    project: project ?? latestLease(db, work)?.project ?? null,
    confidential: confidential === 1,
  };
  const rule = addNode(call, 'rule', card, author);
  // An agent's words stay an agent's, and the owner has just read them.
  if (author?.kind === 'ai')
    recordReview(db, rule.id, currentRevision(db, rule).attribution, { version: rule.version, line: 0 });
  return rule;
}
