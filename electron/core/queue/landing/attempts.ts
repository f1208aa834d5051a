import type { Updateable } from 'kysely';
import { stripVTControlCharacters } from 'node:util';
import type { Books, Call } from '#core/kernel/dispatch/call.ts';
import type { Mask } from '#core/kernel/masking/mask-writes.ts';
import { query } from '#db/query.ts';
import type { Reader } from '#db/store.ts';
import type { Row, Tables } from '#db/tables.ts';
import type { Failure } from '#shared/errors.ts';
import { outputKept } from '#shared/limits.ts';
import { inEnglish } from '#shared/messages/say.ts';
import type { Landing } from '#shared/operations/queue/landing.ts';
import { iso } from '#shared/time.ts';
import { warned, type Message, type Wording } from '#shared/wording.ts';

export type Attempt = Row<'landings'>;

const attempts = query.selectFrom('landings').selectAll().orderBy('key', 'desc');
const showEvery = 250;

export const attemptNamed = (db: Reader, id: string): Attempt => db.one(attempts.where('id', '=', id));

/** Newest first. */
export const attemptsOf = (db: Reader, work: string): Attempt[] => db.all(attempts.where('work', '=', work));

export function updateAttempt({ db }: Call, id: string, changes: Updateable<Tables['landings']>): void {
  db.run(query.updateTable('landings').set(changes).where('id', '=', id));
}

export function failAttempt(call: Call, { id, work }: Pick<Attempt, 'id' | 'work'>, failure: Failure): void {
  updateAttempt(call, id, {
    status: 'failed',
    ended_at: call.now,
    failure: JSON.stringify(failure),
    binding: null,
  });
  call.changed(work);
}

export const failureOf = ({ failure }: Attempt): Failure | undefined =>
  failure === null ? undefined : (JSON.parse(failure) as Failure);

/** The branch that an attempt failed on, if it failed by a conflict. */
export function conflictOf(attempt: Attempt): string | undefined {
  const { key, values } = failureOf(attempt)?.wording ?? {};
  return key === 'landing.conflict' && typeof values?.into === 'string' ? values.into : undefined;
}

export function presentAttempt(attempt: Attempt): Landing {
  const step = attempt.step_wording === null ? undefined : (JSON.parse(attempt.step_wording) as Wording);
  const warnings = JSON.parse(attempt.warnings_wording ?? '[]') as Wording[];
  const failure = failureOf(attempt);
  return {
    kind: attempt.kind,
    status: attempt.status,
    startedAt: iso(attempt.started_at),
    endedAt: iso(attempt.ended_at),
    step: step && inEnglish(step),
    stepWording: step,
    output: attempt.output,
    branch: attempt.branch ?? undefined,
    commit: attempt.head ?? undefined,
    url: attempt.url ?? undefined,
    failure: failure && { code: failure.code, message: failure.message, wording: failure.wording },
    ...warned(warnings.map((wording) => ({ text: inEnglish(wording), wording }))),
  };
}

/** Keeps an attempt's row up to date while it runs, so that the owner can watch. */
export class Progress {
  readonly #books: Books;
  readonly #id: string;
  readonly #mask: Mask;
  #output = '';
  #timer: NodeJS.Timeout | undefined;

  constructor(books: Books, id: string, mask: Mask) {
    this.#books = books;
    this.#id = id;
    this.#mask = mask;
  }

  async step({ wording }: Message): Promise<void> {
    await this.#books.write((call) =>
      updateAttempt(call, this.#id, { step_wording: JSON.stringify(wording) }),
    );
  }

  /** More is held than is shown, so that a secret is masked before it is cut. */
  readonly print = (text: string): void => {
    this.#output = (this.#output + text).slice(-2 * outputKept);
    // A secret may be half printed, so only whole lines are shown before the end.
    this.#timer ??= setTimeout(
      () => void this.flush(this.#output.slice(0, this.#output.lastIndexOf('\n') + 1)).catch(() => {}),
      showEvery,
    );
  };

  async flush(text = this.#output): Promise<void> {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const output = this.#mask(stripVTControlCharacters(text)).slice(-outputKept).toWellFormed();
    await this.#books.write((call) => updateAttempt(call, this.#id, { output }));
  }
}
