import { spellingOf } from './forms.ts';
import { packEntryFor, type Match } from './packs/match.ts';
import type { PackName } from './packs/names.ts';
import type { SimpleCommand } from './reading.ts';

const passesOn =
  /^(cat|tac|echo|printf|sort|uniq|head|tail|less|more|tee|nl|column|[ef]?grep|rg|sed|g?awk|cut|tr|jq|yq|base64|xxd|json\.tool)$/;
/** It counts what it is given, or keeps only the names or the first letters. */
const hidesValues =
  /^([ef]?grep|rg)( -\w+)* -\w*[qc]|^grep -\w*o\w* \^\[[^ ]*$|^cut .*(-f ?1|-c ?1?-\d)( |$)|^head -c ?\d$|^sed .*=\.[*+]|^g?awk -F ?= \{ ?print \$1 ?\}$|^jq .*\bkeys$/;
const secretive = /key|token|secret|pass|cred|auth|aws|api|database|db_|stripe|openai|anthropic|github|gh_/i;

/** A search of the environment for a word such as `PATH` or `proxy`. */
function picksHarmless({ program: [name = ''], options, argv }: SimpleCommand): boolean {
  const sought = argv.slice(1).filter((word) => !word.startsWith('-'));
  return (
    /^([ef]?grep|rg)$/.test(name) &&
    !options.some((option) => /^-[vABC]$|^--invert/.test(option)) &&
    sought.length > 0 &&
    sought.every((word) => /[a-z]{2}/i.test(word) && !secretive.test(word))
  );
}

/** Whether what a step prints comes back to the agent, and does not only go into another program. */
function isShown(step: SimpleCommand, { entry }: Match, line: SimpleCommand[]): boolean {
  for (let next = step.into; next !== undefined; next = next.into) {
    if (next === 'nowhere') return false;
    if (next.program.length === 0) {
      const files = next.writes.map(({ path }) => path);
      return line.some(
        ({ effect, reads }) => effect === 'read' && reads.some(({ path }) => files.includes(path)),
      );
    }
    if (!passesOn.test(next.program[0] ?? '') || hidesValues.test(next.argv.join(' ').slice(0, 500)))
      return false;
    if (entry.name === 'packs.wholeEnvironment' && picksHarmless(next)) return false;
  }
  return true;
}

export interface Revelation extends Match {
  step: SimpleCommand;
}

/** The steps of a line that would show the agent a credential or the whole environment. */
export function revelationsIn(line: SimpleCommand[], packsOff: readonly PackName[]): Revelation[] {
  return line.flatMap((step): Revelation[] => {
    const match = packEntryFor('revealing', step, [spellingOf(step)], packsOff);
    const found = [...(match ? [{ ...match, step }] : []), ...revelationsIn(step.remote, packsOff)];
    // This is how one sees that a secret arrives, and `telar run` masks what it gave.
    const isMasked = ({ pack }: Match): boolean =>
      pack === 'environment' && Boolean(step.run?.secrets.length);
    return found.filter((each) => !isMasked(each) && isShown(step, each, line));
  });
}
