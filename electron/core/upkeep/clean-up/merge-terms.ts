import { cardOf } from '#core/loom/cards/cards.ts';
import type { NodeRow } from '#core/loom/cards/rows.ts';
import { sourcesOf } from '#core/loom/links/graph.ts';
import { ownerHasSeen } from '#core/queue/checks/checks.ts';
import type { Reader } from '#db/store.ts';
import type { Card } from '#shared/cards.ts';
import { TelarError } from '#shared/errors.ts';
import { say } from '#shared/messages/say.ts';
import { environments } from '#shared/vocabulary.ts';

// A merge loosens nothing. Each limit takes the stricter side, and where neither is stricter it is refused.

export interface Terms {
  /** The fields that are picked rather than written. */
  choices: Partial<Card>;
  /** Entries of either card that do not come into force, and are kept only as text. */
  withheld: Partial<Record<'safe' | 'paths' | 'check', string[]>>;
  /** The card that stays must now serve every project. */
  widens?: boolean;
}

interface Side {
  node: NodeRow;
  card: Card;
}

export function termsOf(db: Reader, keep: NodeRow, retire: NodeRow): Terms {
  const side = (node: NodeRow): Side => ({ node, card: cardOf(db, node) });
  if (keep.type === 'work') return ofWork(side(keep), side(retire));
  if (keep.type === 'resource') return ofResources(side(keep), side(retire));
  const widens = keep.project !== retire.project;
  return keep.type === 'rule'
    ? { ...ofRules(db, side(keep), side(retire)), widens }
    : { choices: {}, withheld: {}, widens };
}

export function otherWay(keep: NodeRow, retire: NodeRow): string {
  return `Merge the other way: telar gc merge ${retire.id} ${keep.id} --owner`;
}

function ofWork(keep: Side, retire: Side): Terms {
  const [stays, goes] = [keep.node, retire.node];
  if (goes.project !== null && goes.project !== stays.project) {
    const hint =
      stays.project === null ? otherWay(stays, goes) : 'Move one to the project of the other first.';
    throw new TelarError('conflict', say('cleanUp.otherPolicy', { goes: goes.id, stays: stays.id }), hint);
  }
  if (stays.profile !== null && goes.profile !== null && stays.profile !== goes.profile) {
    const message = say('cleanUp.otherProfiles', { stays: stays.id, goes: goes.id });
    throw new TelarError('conflict', message);
  }
  const dates = (field: 'due' | 'notBefore'): string[] =>
    [keep, retire].flatMap(({ card }) => card[field] ?? []).sort();
  const choices = {
    priority: Math.min(...[keep, retire].flatMap(({ card }) => card.priority ?? [])),
    due: dates('due').at(0),
    notBefore: dates('notBefore').at(-1),
    profile: keep.card.profile ?? retire.card.profile,
  };
  return { choices, withheld: {} };
}

function ofResources(keep: Side, retire: Side): Terms {
  const sides = [keep, retire];
  const production = sides.filter(({ card }) => card.environment === 'production');
  const safe = sides
    .flatMap(({ card }) => card.safe ?? [])
    .filter((command) => production.some(({ card }) => !card.safe?.includes(command)));
  const choices = {
    environment: environments.find((each) => sides.some(({ card }) => card.environment === each)),
    exclusive: keep.card.exclusive || retire.card.exclusive,
  };
  return { choices, withheld: { safe }, widens: mayServeBoth(keep, retire) };
}

/** Secrets stay with the project that has them. */
function mayServeBoth(keep: Side, retire: Side): boolean {
  if (keep.node.project === retire.node.project) return false;
  const hasOwnSecrets = ({ node, card }: Side): boolean =>
    node.project !== null && Boolean(card.secrets?.length);
  if (!hasOwnSecrets(keep) && !hasOwnSecrets(retire)) return true;
  const holder = hasOwnSecrets(retire) ? retire : keep;
  if (holder === keep && retire.card.environment !== 'production' && !retire.card.secrets?.length)
    return false;
  throw new TelarError('conflict', say('cleanUp.secretsOfProject', { node: holder.node.id }));
}

function ofRules(db: Reader, keep: Side, retire: Side): Terms {
  const sides = [keep, retire];
  const shown = sides.find(({ node }) => node.status === 'active' && !node.confidential);
  if (shown && sides.some(({ node }) => node.confidential)) {
    const message = say('cleanUp.wouldConceal', { node: shown.node.id });
    throw new TelarError('conflict', message);
  }
  // Paths hold a rule back until such a file is touched, even where it is linked. No narrower setting than
  // `always` covers both what one rule governs and what the other's paths match.
  const paths = sides.flatMap(({ card }) => card.paths ?? []);
  const outreachesPaths = sides.some(
    ({ node, card }) => !card.paths?.length && (card.always || db.get(sourcesOf(node.id, 'governed_by'))),
  );
  const always = sides.some(({ card }) => card.always) || (outreachesPaths && paths.length > 0);
  return {
    choices: { always },
    withheld: { paths: outreachesPaths ? paths : [], check: unseenChecks(db, keep, retire) },
  };
}

/** The merged revision is the owner's, so any check that is new in it would count as seen, and run. */
function unseenChecks(db: Reader, keep: Side, retire: Side): string[] {
  const isUnseen = ({ node, card }: Side): boolean =>
    card.check !== undefined && !ownerHasSeen(db, node, card.check);
  const { check } = retire.card;
  if (check === undefined) return [];
  if (isUnseen(retire)) return check === keep.card.check ? [] : [check];
  if (!isUnseen(keep)) return [];
  const { id, version } = keep.node;
  throw new TelarError(
    'conflict',
    say('cleanUp.unreadCheck', { id }),
    `Read it, then: telar review mark ${id} ${version} --owner. ${otherWay(keep.node, retire.node)}`,
  );
}
