/** The same numbers on every run (a Lehmer generator). */
export function seededRandom(seed: number) {
  let state = seed;
  return (below: number) => {
    state = (state * 48_271) % 2_147_483_647;
    return state % below;
  };
}

export const rareWord = 'zeppelin';

/** As beads exports it: 60% closed, 30% with a blocker, bodies of about 400 characters, one of them with the rare word. */
export function backlog(size: number) {
  const random = seededRandom(1);
  const syllables = ['ka', 'lo', 'mi', 'ne', 'su', 'tor', 'pra', 'vel', 'din', 'gu', 'rex', 'ba'];
  const word = () =>
    Array.from({ length: 2 + random(2) }, () => syllables[random(syllables.length)]).join('');
  const words = (count: number) => Array.from({ length: count }, word).join(' ');
  return Array.from({ length: size }, (_, n) => ({
    id: `b-${n}`,
    title: words(6),
    description: n === 500 ? `${words(56)} ${rareWord}` : words(57),
    status: random(10) < 6 ? 'closed' : 'open',
    priority: random(5),
    created_at: new Date(Date.UTC(2026, 0, 1, 0, n)).toISOString(),
    dependencies:
      n > 0 && random(10) < 3
        ? [{ depends_on_id: `b-${random(n)}`, issue_id: `b-${n}`, type: 'blocks' }]
        : [],
  }));
}
