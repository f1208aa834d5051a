import Database from 'better-sqlite3';
import { setImmediate } from 'node:timers/promises';
import { readOrganisationFile } from '#core/identity/organisation/file.ts';
import { adoptFirstFile } from '#core/identity/organisation/in-force.ts';
import type { Call, Stage } from '#core/kernel/dispatch/call.ts';
import { Slices } from '#core/kernel/dispatch/slices.ts';
import { findNode } from '#core/loom/cards/rows.ts';
import { voidApprovals } from '#core/oversight/approvals/voiding.ts';
import { settle } from '#core/queue/work/readiness.ts';
import type { Warn } from '#core/upkeep/imports/warnings.ts';
import { raiseCounter } from '#db/ids.ts';
import { query } from '#db/query.ts';
import type { Store } from '#db/store.ts';
import type { Link } from '#shared/cards.ts';
import { say } from '#shared/messages/say.ts';
import { Fault, readExport, refusal, refuse } from './read.ts';
import type { ExportRecord, RecordOf } from './records.ts';
import { ArrivingCard, notHeld, outOfOrder, reinstateLine, reinstateLink } from './reinstate.ts';
import { portable } from './tables.ts';

/** Fills an empty draft from an export, in slices, and returns how many cards it holds. */
export async function loadExport(stage: Stage, draft: Store, path: string, warn: Warn): Promise<number> {
  const onDraft = writingTo(draft, stage);
  const slices = new Slices(onDraft);
  const loader = new Loader(warn);
  let reached: number | undefined;
  try {
    for await (const batch of readExport(path, (done, total) => stage.progress(done, total)))
      await slices.write(batch, (call, { line, record }) => {
        reached = line;
        loader.add(call, record);
      });
    reached = undefined;
    await slices.write(loader.links, (call, link) => reinstateLink(call, link, warn));
    await slices.write(loader.work, (call, id) => void settle(call, [id]));
    await onDraft.write((call) => loader.finish(call));
    return loader.cards;
  } catch (error) {
    if (error instanceof Fault) throw refusal(path, error.said, reached);
    if (error instanceof Database.SqliteError && /^SQLITE_(CONSTRAINT|ERROR|MISMATCH)/.test(error.code))
      throw refusal(path, say('exports.misfit', { cause: error.message }), reached);
    throw error;
  }
}

/** Nobody sees the draft, so its steps are not journalled or announced, and no room reacts to them. */
function writingTo(draft: Store, stage: Stage): Stage {
  const unheard = { reactions: [], changed() {}, emit() {}, notify() {}, refused() {} };
  return {
    ...stage,
    async write(step) {
      await setImmediate();
      const call = stage.read(({ now, actor }) => ({ ...unheard, now, actor, place: {} }));
      return draft.transaction((db) => step({ ...call, db }));
    },
  };
}

/** Writes each record as it comes, but for the links, which wait until both of their ends are there. */
class Loader {
  readonly links: Link[] = [];
  readonly work: string[] = [];
  cards = 0;
  readonly #warn: Warn;
  readonly #projects = new Map<string, RecordOf<'project'>>();
  readonly #lastNumbers = new Map<string, number>();
  #card: ArrivingCard | undefined;
  #hasRows = false;

  constructor(warn: Warn) {
    this.#warn = warn;
  }

  add(call: Call, record: ExportRecord): void {
    switch (record.record) {
      case 'project':
        return this.#addProject(call, record);
      case 'node':
        return this.#begin(call, record);
      case 'revision':
        return (this.#card ?? outOfOrder(record.node)).revise(call, record, this.#warn);
      case 'link':
        return void this.links.push(record);
      case 'line':
        return reinstateLine(call, record);
      case 'report': {
        const { name, filter, author, authorKind: author_kind } = record;
        return void call.db.run(
          query.insertInto('reports').values({ name, filter: JSON.stringify(filter), author, author_kind }),
        );
      }
      case 'row': {
        this.#hasRows = true;
        const values = portable(record.table, record.values);
        if (values) call.db.run(query.insertInto(record.table).values(values));
        return;
      }
      case 'end':
        return this.#finishCard(call);
    }
  }

  finish(call: Call): void {
    const { db } = call;
    for (const [name, last] of this.#lastNumbers) raiseCounter(db, { name, last });
    for (const { id, path, resource } of this.#projects.values()) {
      if (findNode(db, resource) === undefined) notHeld(resource);
      // The exports of the first release do not say which telar.json the owner had accepted.
      if (!this.#hasRows) adoptFirstFile(call, id, readOrganisationFile(path));
    }
    voidApprovals(db, call.now);
  }

  #addProject({ db }: Call, project: RecordOf<'project'>): void {
    const { id, name, path, remote = null, resource, marks, ancestors = [] } = project;
    const traits = {
      remote,
      marks: marks ? JSON.stringify(marks) : null,
      ancestors: JSON.stringify(ancestors),
    };
    if (
      db.run(
        query
          .insertInto('projects')
          .values({ id, name, path, resource, ...traits })
          .orIgnore(),
      ) === 0
    )
      refuse(say('exports.projectTwice'));
    this.#projects.set(id, project);
    this.#use(id);
  }

  #begin(call: Call, state: RecordOf<'node'>): void {
    const { id, project } = state;
    this.#finishCard(call);
    if (findNode(call.db, id)) refuse(say('exports.cardTwice', { id }));
    if (project !== undefined && !this.#projects.has(project)) refuse(say('exports.unknownProject', { id }));
    this.#card = new ArrivingCard(state);
    this.cards += 1;
    if (state.type === 'work') this.work.push(id);
    this.#use(id);
  }

  #finishCard(call: Call): void {
    this.#card?.finish(call);
    this.#card = undefined;
  }

  #use(id: string): void {
    const [kind = '', number] = id.split('-');
    this.#lastNumbers.set(kind, Math.max(Number(number), this.#lastNumbers.get(kind) ?? 0));
  }
}
