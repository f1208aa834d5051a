import { homedir } from 'node:os';
import { resolve } from 'pathe';
import { findCheckout } from '#core/kernel/disk/checkout.ts';
import { keyOf, shellAt } from '#core/oversight/approvals/binding.ts';
import { destructiveEntryFor } from '#shared/commands/destructive.ts';
import { pathBelow } from '#shared/commands/private-paths.ts';
import { readCommand } from '#shared/commands/read-command.ts';
import { onlyRecords, type Reading, type SimpleCommand, type Target } from '#shared/commands/reading.ts';
import type { Policy } from '#shared/operations/guard/guard.ts';
import type { ValidInput } from '#shared/operations/index.ts';
import { shellWord } from '#shared/shell-words.ts';
import { fetchesElsewhere } from './fetches.ts';
import {
  concrete,
  exposedBy,
  isDisposable,
  resolveLinks,
  spellings,
  tamperedBy,
  type Ground,
} from './paths.ts';
import { isOnProduction, type Production } from './production.ts';

export interface Attempted extends ValidInput<'guard.check'> {
  /** The secrets that every part of the command is given. To be given one is never mere reading. */
  secrets?: string[];
  /** It comes from a scheduled job, where nobody is there to read rules. */
  unattended?: boolean;
}

export interface Surroundings {
  cwd: string;
  tree: string | undefined;
  dataFolder: string;
  configFolder: string;
  policy: Policy;
  production: Production[];
  /** The autonomy of the agent. At 0 every change is a risk. */
  level: number;
  /** Set for a session that has read confidential nodes: the only hosts that it may reach unapproved. */
  reachable?: string[];
}

/** A simple command that needs the owner's approval. */
export interface Risk {
  key: string;
  text: string;
  why: string;
  /** The production resource that it is on. */
  resource?: string;
  inRun: boolean;
}

/** All that the disk and the command reader say of a question, so that the rows alone can answer it. */
export interface Survey {
  /** As a command, which is how the owner is asked for it. */
  subject: string;
  cwd: string;
  effect: SimpleCommand['effect'];
  /** With links resolved. */
  writes: Target[];
  /** What no lease and no approval allows, a sentence each. */
  forbidden: string[];
  risks: Risk[];
  identity: Reading['identity'];
  /** All that it does, it does through `telar run`, which will ask again. */
  onlyRuns?: boolean;
}

export const brief = (text: string, length = 200): string =>
  text.length > length ? `${text.slice(0, length)}…` : text;

/** A fetch and a tool call are judged, approved and listed as safe in the form of a command. */
function asCommand({ command, url, tool, args = {} }: Attempted): string {
  if (url !== undefined) return `curl ${shellWord(url)}`;
  // What a tool is given in bulk is a file's content or a message, and names no destination.
  const given = Object.entries(args).map(([name, value]) => [
    name,
    brief(typeof value === 'string' ? value : JSON.stringify(value), 20_000),
  ]);
  return (
    command ??
    [`mcp:${tool}`, ...given.sort(([a = ''], [b = '']) => a.localeCompare(b)).flat()].map(shellWord).join(' ')
  );
}

export function survey(question: Attempted, around: Surroundings): Survey {
  const { cwd, tree, policy } = around;
  const home = homedir();
  const own = [around.dataFolder, around.configFolder].map((folder) => resolveLinks(folder));
  const ground: Ground = { root: tree ?? cwd, home, own, private: policy.private };
  if (question.path !== undefined) {
    const target = { path: resolve(cwd, question.path.replace(/^~(?=\/|$)/, home)) };
    const effect = question.access ?? 'write';
    const touched = {
      reads: effect === 'read' ? [target] : [],
      writes: effect === 'write' ? [target] : [],
      handed: [],
    };
    // An approval is for a command, so an edit is put to the owner as one.
    const asked = `edit ${shellWord(target.path)}`;
    const steps =
      effect === 'write' && around.level === 0
        ? readCommand(asked, shellAt(cwd, around.dataFolder)).steps
        : [];
    const risks = steps.flatMap((step) => risksOf(step, asked, [], { ...around, production: [] }));
    return {
      subject: risks.length > 0 ? asked : question.path,
      cwd,
      effect,
      risks,
      identity: [],
      ...surveyPaths([touched], ground),
    };
  }
  const subject = asCommand(question);
  if (/^mcp__telar__\w+$/.test(question.tool ?? ''))
    return { subject, cwd, effect: 'read', writes: [], forbidden: [], risks: [], identity: [] };

  const reading = readCommand(subject, shellAt(cwd, around.dataFolder));
  const { secrets = [] } = question;
  if (secrets.length > 0)
    for (const step of reading.steps) step.run = { secrets: [...secrets, ...(step.run?.secrets ?? [])] };
  const { writes, forbidden } = surveyPaths(reading.steps, ground);
  const reads = !reading.problem && reading.steps.every((step) => step.effect === 'read');
  return {
    subject,
    cwd,
    effect: secrets.length > 0 ? 'write' : reads ? 'read' : onlyRecords(reading) ? 'record' : 'write',
    writes,
    forbidden: [...forbidden, ...forbiddenCommands(reading)],
    identity: reading.identity,
    onlyRuns:
      reading.steps.some(({ run }) => run) &&
      reading.steps.every(({ run, effect }) => run || effect === 'read'),
    risks: reading.steps.flatMap((step) => risksOf(step, subject, writes, around)),
  };
}

function surveyPaths(
  steps: Pick<SimpleCommand, 'reads' | 'writes' | 'handed'>[],
  ground: Ground,
): Pick<Survey, 'writes' | 'forbidden'> {
  const all = (kind: 'reads' | 'writes' | 'handed'): Target[] =>
    steps.flatMap((step) => step[kind]).flatMap(concrete);
  const [reads, writes, handed] = [all('reads'), all('writes'), all('handed')];
  const exposed = [...reads, ...handed].flatMap(spellings).flatMap((target) => {
    const file = exposedBy(target, ground);
    if (file === undefined) return [];
    const advice =
      target.reach && file !== target.path
        ? ' Search a narrower folder, or leave it out as with grep --exclude.'
        : '';
    return `${file} is private, and no agent may read it.${advice}`;
  });
  const tampered = [...writes, ...handed]
    .flatMap(spellings)
    .flatMap((target) => tamperedBy(target, ground) ?? []);
  return {
    writes: writes.map((target) => {
      const path = resolveLinks(target.path);
      return { ...target, path: target.reach === 'worktree' ? (findCheckout(path)?.tree ?? path) : path };
    }),
    forbidden: [
      ...exposed,
      ...tampered.map((file) => `${file} is Telar's data or a hook setting, which only the owner changes.`),
    ],
  };
}

function forbiddenCommands({ steps, problem }: Reading): string[] {
  return [
    ...(problem === 'size'
      ? ['The command is too long, too deeply nested or names too many paths to be judged. Split it up.']
      : []),
    ...steps
      .filter((step) => step.telar === 'owner')
      .map((step) => `\`${brief(step.argv.slice(0, 3).join(' '))}\` is the owner's to run.`),
  ];
}

function risksOf(
  step: SimpleCommand,
  command: string,
  writes: Target[],
  { cwd, tree, policy, production, level, reachable }: Surroundings,
): Risk[] {
  const outside = step.writes.filter(({ path }) => tree === undefined || pathBelow(tree, path) === undefined);
  const resources = production.filter((resource) => isOnProduction(step, outside, resource));
  const destructive = destructiveEntryFor(step, policy.destructive, (target) => isDisposable(target, tree));
  const [why] = [
    destructive && `is destructive (${destructive.name})`,
    level === 0 && step.effect !== 'read' && 'is a change, and this agent is at level 0',
    reachable &&
      fetchesElsewhere(step, reachable) &&
      "reaches outside the work's hosts, and this session has read confidential cards",
  ].filter(Boolean);
  if (resources.length === 0 && !why) return [];
  // A script that the same command line writes will not have the content that was approved.
  const isRewritten = step.scripts.some((script) => writes.some(({ path }) => path === resolveLinks(script)));
  const risk = {
    key: isRewritten ? '' : keyOf(step, command, cwd),
    text: brief(step.argv.join(' ')),
    inRun: step.run !== undefined,
  };
  const also = isRewritten ? ', and runs a script that this same command writes: write it first' : '';
  if (resources.length === 0) return [{ ...risk, why: `${why}${also}` }];
  return resources.map(({ id, title }) => ({
    ...risk,
    resource: id,
    why: `is on production (${id}, ${brief(title, 80)})${also}`,
  }));
}
