/** Secrets that the owner opened for one run of the autopilot. They are in memory alone, and outlast the vault's opening. */
export class Loans {
  readonly #byRun = new Map<string, { values: Record<string, string>; sessions: Set<string> }>();

  grant(run: string, values: Record<string, string>): void {
    this.#byRun.set(run, { values, sessions: new Set() });
  }

  admit(run: string, session: string): void {
    this.#byRun.get(run)?.sessions.add(session);
  }

  /** With no run, all of them. */
  end(run?: string): void {
    if (run === undefined) this.#byRun.clear();
    else this.#byRun.delete(run);
  }

  /** Undefined unless every one of them is lent to that session. */
  valuesFor(session: string, names: string[]): Record<string, string> | undefined {
    const loan = [...this.#byRun.values()].find(
      ({ values, sessions }) => sessions.has(session) && names.every((name) => Object.hasOwn(values, name)),
    );
    return loan && Object.fromEntries(names.map((name) => [name, loan.values[name] ?? '']));
  }
}
