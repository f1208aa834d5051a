/** Runs what is asked for under one name one at a time, in the order of asking. */
export class OneAtATime {
  readonly #last = new Map<string, Promise<unknown>>();

  of<Result>(name: string, act: () => Promise<Result>): Promise<Result> {
    const turn = (this.#last.get(name) ?? Promise.resolve()).then(act);
    const over = turn
      .catch(() => {})
      .then(() => {
        if (this.#last.get(name) === over) this.#last.delete(name);
      });
    this.#last.set(name, over);
    return turn;
  }
}
