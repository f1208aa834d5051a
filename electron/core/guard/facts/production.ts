import { sql } from 'kysely';
import { homedir } from 'node:os';
import { cardOf } from '#core/loom/cards/cards.ts';
import { prepared } from '#db/prepared.ts';
import { query } from '#db/query.ts';
import type { Reader } from '#db/store.ts';
import { readCommand } from '#shared/commands/read-command.ts';
import type { SimpleCommand, Target } from '#shared/commands/reading.ts';

export interface Production {
  id: string;
  title: string;
  hosts: string[];
  match: string[];
  safe: string[];
  secrets: string[];
}

const production = prepared(() =>
  query.selectFrom('nodes').selectAll().where('environment', '=', sql.lit('production')),
);

export function productionResources(db: Reader, project: string | undefined): Production[] {
  return db
    .all(production())
    .filter(
      (node) => node.status === 'active' && (project === undefined || (node.project ?? project) === project),
    )
    .map((node) => {
      const { title, hosts = [], match = [], safe = [], secrets = [] } = cardOf(db, node);
      return { id: node.id, title, hosts, match, safe, secrets };
    });
}

/** `db.shop.test` is not named by `staging-db.shop.test`, nor `10.0.0.1` by `10.0.0.12`. */
export function namesHost(text: string, host: string): boolean {
  const bare = host
    .trim()
    .replace(/^\w+:\/\//, '')
    .replace(/\/.*/, '');
  const pattern = bare.replaceAll(/[^\w*]/g, '\\$&').replaceAll('*', '[\\w.-]{1,200}');
  // A host may follow a short option directly, as in `-hdb.shop.test`.
  return (
    bare !== '' &&
    new RegExp(`(?:(?<![\\w.-])|(?<= -\\w)|(?<=^www\\.|\\Wwww\\.))${pattern}(?![\\w-]|\\.\\w)`, 'i').test(
      text,
    )
  );
}

function isSafe(step: SimpleCommand, entry: string): boolean {
  const { steps, problem } = readCommand(entry, { cwd: step.cwd ?? '/', home: homedir() });
  return !problem && steps.length === 1 && steps[0]?.canonical === step.canonical;
}

/** `outside` is what it writes beyond the working tree, where a path can be production too. */
export function isOnProduction(step: SimpleCommand, outside: Target[], resource: Production): boolean {
  const text = [step.addresses, ...outside.map(({ path }) => path)].join(' ').toLowerCase();
  const isNamed =
    resource.hosts.some((host) => namesHost(text, host)) ||
    resource.match.some((match) => text.includes(match.toLowerCase())) ||
    resource.secrets.some((secret) => step.run?.secrets.includes(secret));
  return isNamed && !resource.safe.some((entry) => isSafe(step, entry));
}
