import type { ReadCall } from '#core/kernel/dispatch/call.ts';
import { cardOf } from '#core/loom/cards/cards.ts';
import { requireNode } from '#core/loom/cards/rows.ts';
import { applicableTo } from '#core/queue/briefing/applicable.ts';
import { leaseOfSession } from '#core/queue/claims/leases.ts';
import { namesIn } from '#shared/commands/options.ts';
import type { SimpleCommand } from '#shared/commands/reading.ts';
import { namesHost } from './production.ts';

/** Whatever they are given, it leaves the machine. */
const networkPrograms = new Set(
  namesIn(
    'curl wget http https xh ssh scp sftp ftp nc ncat socat telnet dig nslookup host ping whois gh glab',
  ),
);
const url = /\b[a-z][a-z\d+.-]{1,20}:\/\/(?:[^\s/?#]*@)?([^\s/?#'"]+)/gi;

/** Whether a command sends anything to a place that is not among `hosts`. A tool of another server always may. */
export function fetchesElsewhere(step: SimpleCommand, hosts: string[]): boolean {
  const [name = ''] = step.program;
  if (step.telar !== undefined) return false;
  if (name.startsWith('mcp:') || /^\/dev\/(tcp|udp)\//.test(step.addresses)) return true;
  const places = [...step.addresses.matchAll(url)].map(([, host = '']) => host);
  if (networkPrograms.has(name)) {
    const bare = addressesGiven(name, step).filter((address) => !address.includes('://'));
    places.push(...bare.map((address) => address.replace(/[/?#].*/s, '').replace(/^.*@/s, '')));
    if (places.length === 0) return true;
  }
  return !places.every((place) => hosts.some((host) => namesHost(place, host)));
}

function addressesGiven(program: string, { operands, argv }: SimpleCommand): string[] {
  if (program === 'curl' || program === 'wget') return operands;
  const words = argv.slice(1).filter((word) => !word.startsWith('-'));
  return program === 'scp' ? words.filter((word) => word.includes(':')) : words.slice(0, 1);
}

/** The hosts of the resources that the caller's work uses. */
export function hostsOfWork({ db, actor }: ReadCall): string[] {
  const lease = leaseOfSession(db, actor.name);
  const resources = lease ? applicableTo(db, requireNode(db, lease.work)).resources : [];
  return resources.flatMap((resource) => cardOf(db, resource).hosts ?? []);
}
