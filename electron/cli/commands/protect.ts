import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { PlainError } from '#shared/errors.ts';
import type { Offer } from '#shared/operations/guard/protection.ts';
import type { Input } from '#shared/operations/index.ts';
import { safeSets, type SafeSet } from '#shared/safe-sets.ts';
import { shellWord } from '#shared/shell-words.ts';
import { withoutWording } from '#shared/wording.ts';
import { asOwner } from '../client/as-owner.ts';
import { call } from '../client/call-core.ts';
import { ownerFlags, parseFlags } from '../flags.ts';
import { inert, print, printJson } from '../output/print.ts';
import { offersText } from '../output/protection.ts';
import { replyText } from '../output/replies.ts';
import { lines } from '../output/text.ts';
import { ask, readPin } from '../terminal.ts';

const many = { type: 'string', multiple: true } as const;
const flags = {
  ...ownerFlags,
  host: many,
  script: many,
  secret: many,
  safe: many,
  found: { type: 'boolean' },
  everywhere: { type: 'boolean' },
} as const;

const byHand = 'telar protect NAME --host HOST --script SCRIPT';

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parseFlags('telar protect', args, flags, 1);
  const { host = [], script = [], secret = [], found, everywhere, json } = values;
  const pinFromStdin = values['pin-stdin'] === true;
  const request = {
    name: positionals[0],
    hosts: host.flatMap(entriesOf),
    match: script.map((each) => (statSync(each, { throwIfNoEntry: false })?.isFile() ? resolve(each) : each)),
    secrets: secret.flatMap(entriesOf),
    safe: setsIn(values.safe ?? []),
    everywhere,
  } satisfies Input<'resource.protect'>;
  const namesSomething = [...host, ...script, ...secret].length > 0 || (request.name && values.safe);

  return asOwner(await readPin(pinFromStdin), async (identity) => {
    if (found || !namesSomething) {
      const discovered = await call('resource.discover', {}, { identity });
      const { offers } = discovered;
      const asks = !found && process.stdin.isTTY && !pinFromStdin && !json;
      if (!found && json) return printJson(discovered);
      if (!found && offers.length > 0 && !(asks && offers.some(isOpen))) return print(adviceOn(offers, args));
      const chosen = asks && offers.length > 0 ? await choose(offers) : offers.filter(isTaken);
      if (chosen.length === 0 && !namesSomething) throw nothingAmong(offers);
      for (const field of ['hosts', 'match', 'secrets'] as const)
        request[field].push(...chosen.flatMap((offer) => offer[field]));
      if (chosen.some(({ kind }) => kind !== 'ssh')) request.name ??= discovered.name;
      if (asks && !values.safe && request.hosts.length > 0) request.safe = await chooseLooks();
    }
    const reply = await call('resource.protect', request, { identity });
    return json ? printJson(withoutWording(reply)) : print(await replyText('resource.protect', reply));
  });
}

const entriesOf = (list: string): string[] => list.split(/\s*,\s*/);
const isOpen = ({ protectedBy }: Offer): boolean => protectedBy === undefined;
const isTaken = (offer: Offer): boolean => offer.isSuggested && isOpen(offer);

function setsIn(lists: string[]): SafeSet[] {
  return lists.flatMap(entriesOf).map((name) => {
    const set = safeSets.find((each) => each === name);
    if (set) return set;
    throw new PlainError(
      'invalid',
      `There is no set of looks called '${name}'.`,
      `--safe ${safeSets.join(',')}`,
    );
  });
}

function nothingAmong(offers: Offer[]): PlainError {
  const holder = offers.find(({ isSuggested, protectedBy }) => isSuggested && protectedBy)?.protectedBy;
  return holder
    ? new PlainError('conflict', `${holder} already protects this project's ways to deploy.`, byHand)
    : new PlainError('invalid', 'Telar found no way to deploy here, so name what to protect.', byHand);
}

function adviceOn(offers: Offer[], args: string[]): string {
  const again = ['telar protect', ...args.map(shellWord), '--found'].join(' ');
  return lines(
    'Telar found these, and has changed nothing:',
    offersText(offers, (offer) => (isTaken(offer) ? '*' : '-')),
    offers.some(isTaken) && `\nTo protect those with a *:  ${again}`,
    `\nTo name your own:  ${byHand}`,
  );
}

async function choose(offers: Offer[]): Promise<Offer[]> {
  const open = offers.filter(isOpen);
  const numberOf = (offer: Offer): number => open.indexOf(offer) + 1;
  console.error(
    inert(`Telar found:\n${offersText(offers, (offer) => (isOpen(offer) ? `${numberOf(offer)}.` : '-'))}\n`),
  );
  const usual = open.filter(isTaken).map(numberOf).join(' ') || 'none';
  for (;;) {
    const answer = await ask(`Which are production? Give their numbers, or none [${usual}]:`, usual);
    if (/^(n|no|none|)$/i.test(answer)) throw new PlainError('invalid', 'Cancelled. Nothing was changed.');
    const chosen = answer.split(/[\s,]+/).map((number) => open[Number(number) - 1]);
    if (chosen.every((offer) => offer !== undefined)) return chosen;
    console.error(`The numbers go from 1 to ${open.length}.`);
  }
}

async function chooseLooks(): Promise<SafeSet[]> {
  const answer = await ask('May agents read its logs and status without asking you? [y/N]');
  return /^y(es)?$/i.test(answer) ? ['logs', 'status'] : [];
}
