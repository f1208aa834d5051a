import { hasForm, splitForm, type Spelling } from '../forms.ts';
import { queriesIn, withoutStrings } from '../inline-code.ts';
import { pathBelow } from '../private-paths.ts';
import { isListed, programNamed } from '../programs/index.ts';
import type { SimpleCommand, Target } from '../reading.ts';
import { statementsIn } from '../sql.ts';
import { packs } from './index.ts';
import { packNames, type PackName } from './names.ts';
import type { CommandEntry } from './pack.ts';

/** What only the disk can say. */
export interface Disk {
  /** Whether it is inside the working tree or a temporary folder. */
  isDisposable(target: Target): boolean;
  /** Empty for a file that cannot be read. */
  textOf(path: string): string;
  /** The command runs on another machine, so this is only a guess. */
  isRemote?: boolean;
}

export interface Match {
  pack: PackName;
  entry: CommandEntry;
}

interface Candidate extends Match {
  /** The rest of its form. An entry for any program has none. */
  rest?: string;
}

const anyProgram = '';

function byProgram(kind: 'irreversible' | 'revealing'): Map<string, Candidate[]> {
  const index = new Map<string, Candidate[]>();
  const add = (program: string, candidate: Candidate): void => {
    index.set(program, [...(index.get(program) ?? []), candidate]);
  };
  for (const pack of packNames) {
    for (const entry of packs[pack][kind] ?? []) {
      if (entry.forms === undefined) add(anyProgram, { pack, entry });
      for (const { programs, rest } of (entry.forms ?? []).map(splitForm))
        for (const program of programs) add(program, { pack, entry, rest });
    }
  }
  return index;
}

const indexes = { irreversible: byProgram('irreversible'), revealing: byProgram('revealing') };

const isInterpreter = (name: string): boolean => programNamed(name).code !== undefined;

/** What stands in a form for a program that no form names. Of one with a table, its words are known to be no harm. */
function kindOfProgram({ program: [name = ''], argv: [path = ''] }: SimpleCommand): '*' | './*' | 'listed' {
  if (isInterpreter(name) || name === 'bash' || name === 'sh') return './*';
  if (isListed(name)) return 'listed';
  return /^(?!\/|.*(\.bin|venv\/bin|vendor\/bin)\/).*\//.test(path) ? './*' : '*';
}

/** `-h` counts only at the end, because to a database's client it names the host. */
function onlyRehearses({ options }: Spelling): boolean {
  const rehearsing = /^(--?(help|dry-?run|dryRun)|--(what-if|pretend|preview-only)|-h=)$/;
  const afterAll = /^--?dry-?run=(none|false)$/;
  return options.some((each) => rehearsing.test(each)) && !options.some((each) => afterAll.test(each));
}

/** The first entry of the packs that are on which a command meets, in one of its spellings. */
export function packEntryFor(
  kind: keyof typeof indexes,
  step: SimpleCommand,
  spellings: Spelling[],
  packsOff: readonly PackName[],
  disk?: Disk,
): Match | undefined {
  const index = indexes[kind];
  // A test is often named after the statement that it is about.
  const general = step.routine ? [] : (index.get(anyProgram) ?? []);
  const forUnknown = step.routine || step.remote.length > 0 ? [] : (index.get(kindOfProgram(step)) ?? []);
  for (const spelling of spellings) {
    const found = [...(index.get(spelling.program) ?? forUnknown), ...general].find(
      ({ pack, entry, rest }) =>
        !packsOff.includes(pack) &&
        (!entry.onlyRemote || disk?.isRemote) &&
        hasForm(spelling, rest ?? '') &&
        !entry.unless?.some((form) => hasForm(spelling, form)) &&
        !onlyRehearses(spelling) &&
        sendsAsStated(step, entry, rest === undefined ? undefined : disk) &&
        reachesAsStated(step, entry, disk),
    );
    if (found) return found;
  }
  return undefined;
}

function sendsAsStated(step: SimpleCommand, { sql, code }: CommandEntry, disk: Disk | undefined): boolean {
  if (!sql && !code) return true;
  // What it has another machine run is judged as that, where a `grep` is mere mention again.
  if (step.remote.length > 0) return false;
  // An interpreter's file is a whole program, of which any part may never run.
  const runsCode = isInterpreter(step.program[0] ?? '');
  const texts = [
    ...step.sends.map((text) => text.replace(/^--?[\w-]+=|^-[a-zA-Z](?=\w+ )/, '')),
    ...(disk && !runsCode ? step.scripts.map((file) => disk.textOf(file)) : []),
  ];
  if (code) return texts.some((text) => code.test(withoutStrings(text)));
  return [...(runsCode ? [] : texts), ...texts.flatMap(queriesIn)]
    .flatMap(statementsIn)
    .some((statement) => sql?.test(statement));
}

function reachesAsStated(
  { writes, cwd }: SimpleCommand,
  { outside }: CommandEntry,
  disk: Disk | undefined,
): boolean {
  if (!outside) return true;
  return writes.some((target) => {
    if (outside.except?.test(target.path)) return false;
    // One file below the agent's own folder is its business, in a project or not.
    const isOneFile = !target.reach && !target.glob;
    if (isOneFile && cwd !== undefined && pathBelow(cwd, target.path) !== undefined) return false;
    if (target.unknown === 'start') return target.removed && (target.reach || target.glob?.includes('**'));
    // What is not removed stays, and only its contents change.
    return !disk?.isDisposable(target.removed ? target : { glob: '*', ...target });
  });
}
