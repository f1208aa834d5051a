import pLimit from 'p-limit';
import type { Stage } from '#core/kernel/dispatch/call.ts';
import { Slices } from '#core/kernel/dispatch/slices.ts';
import { vaultId } from '#core/vault/secrets/secrets.ts';
import type { Store } from '#db/store.ts';
import { TelarError } from '#shared/errors.ts';
import { shortestMasked } from '#shared/limits.ts';
import { Finder } from '#shared/masking/finder.ts';
import { formsOf } from '#shared/masking/forms.ts';
import { say } from '#shared/messages/say.ts';
import type { Output } from '#shared/operations/index.ts';
import { warned, type Message } from '#shared/wording.ts';
import { cardOfCell, carryOut } from './blotting.ts';
import { placesIn, planRedaction, type RedactionPlan, type Search } from './plan.ts';
import { removeTraces } from './traces.ts';

type Report = Output<'vault.redact'>;

export type RedactBackups = (
  search: Search,
  dryRun: boolean,
) => Promise<{ backups: Report['backups']; warnings: Message[] }>;

const nodesNamed = 100;

/** Takes values out of what is already stored: the loom first, and then its backups. */
export class Redactor {
  readonly #store: Store;
  readonly #redactBackups: RedactBackups;
  /** Rewriting the file renumbers rows, which would mislead a plan that is under way. */
  readonly #inTurn = pLimit(1);

  constructor(store: Store, redactBackups: RedactBackups) {
    this.#store = store;
    this.#redactBackups = redactBackups;
  }

  /** Redacts a value that the owner has named. */
  async redact(stage: Stage, value: string, dryRun: boolean): Promise<Report> {
    const finder = new Finder();
    await new Slices(stage).read(formsOf(value, shortestMasked.inLoom), (_call, form) =>
      finder.add({ form, name: '' }),
    );
    const search = { finder, isAsked: true, signal: stage.signal };
    return this.#inTurn(async () => {
      const plan = await planRedaction(this.#store, search);
      if (plan.ownWordIn !== undefined) throw partOfTheLoom(plan.ownWordIn);
      const nodes = await cardsIn(stage, plan);
      if (!dryRun) await this.#carryOut(stage, plan, search, nodes);
      const { backups, warnings } = await this.#redactBackups(search, dryRun);
      if (!dryRun) warnings.push(...(await removeTraces(stage, this.#store)));
      const kept = [...plan.kept].slice(0, nodesNamed);
      return { places: placesIn(plan), nodes, kept, backups, dryRun, ...warned(warnings) };
    });
  }

  /** Redacts what masking missed, as while the vault was locked. Returns warnings. */
  async sweep(stage: Stage, finder: Finder): Promise<Message[]> {
    if (finder.isEmpty) return [];
    const search = { finder, isAsked: false, signal: stage.signal };
    return this.#inTurn(async () => {
      const plan = await planRedaction(this.#store, search);
      if (placesIn(plan) === 0) return [];
      const nodes = await cardsIn(stage, plan);
      await this.#carryOut(stage, plan, search, nodes);
      const { warnings } = await this.#redactBackups(search, false);
      const where = nodes.length > 0 ? say('vault.inCards', { nodes }) : '';
      return [say('vault.sweptUp', { where }), ...warnings, ...(await removeTraces(stage, this.#store))];
    });
  }

  async #carryOut(stage: Stage, plan: RedactionPlan, search: Search, nodes: string[]): Promise<void> {
    await carryOut(this.#store, plan, search, (slice) => stage.write(({ db }) => slice(db)));
    await stage.write((call) => call.changed(vaultId, ...nodes));
  }
}

async function cardsIn(stage: Stage, { cells }: RedactionPlan): Promise<string[]> {
  const cards = new Set<string>();
  await new Slices(stage).read(cells, ({ db }, cell) => {
    const card = cards.size < nodesNamed && cardOfCell(db, cell);
    if (card) cards.add(card);
  });
  return [...cards];
}

function partOfTheLoom(column: string): TelarError {
  return new TelarError('invalid', say('vault.ownWord', { column }));
}
