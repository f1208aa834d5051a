import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { digestOfANight } from './digest.ts';
import { longestWaitDuringScan, scans, wholeRewrite } from './health.ts';
import { firstRequests } from './launching.ts';
import { atTheLimits, checksAmongRules } from './limits.ts';
import { lineFigures } from './lines.ts';
import { frequentCalls, medians, residentMegabytes, throughput, wholeProcesses } from './measures.ts';
import { organisedGuard } from './organisation.ts';
import { againstPeers } from './peers.ts';
import { reviewFigures } from './review.ts';
import { agent, seededLoom, type Subject } from './subject.ts';
import { tracking } from './tracking.ts';
import { transcriptFigures } from './transcript.ts';
import { maskingSpeed, vaultOpening } from './vault.ts';
import { windowFigures } from './window.ts';

const { values } = parseArgs({
  options: {
    sizes: { type: 'string', default: '1000,10000,100000' },
    // `launch`, `usual`, `tracking`, `lines`, `review`, `transcript` or `limits`: only that table. `window`: only its rows of `usual`.
    // With --case, only the rows of the last whose name holds it.
    only: { type: 'string' },
    case: { type: 'string' },
    // The Node that runs the command. The core always runs on this one.
    node: { type: 'string', default: process.execPath },
  },
});

const scratch = mkdtempSync(join(tmpdir(), 'telar-bench-'));
const subjects: Subject[] = [];
const row = (measure: string, figure: string, detail = '') =>
  console.log(`| ${measure} | ${figure} | ${detail} |`);
const ratio = (measure: string, part: number, whole: number, unit = 'ms') =>
  row(
    measure,
    `${(part / whole).toFixed(2)}×`,
    `${Number(part.toPrecision(3))} against ${Number(whole.toPrecision(3))} ${unit}`,
  );

async function usualFigures() {
  for (const size of values.sizes.split(',')) subjects.push(await seededLoom(scratch, Number(size)));
  const [smallest, middle = smallest, largest] = [
    subjects[0],
    subjects.at(-2),
    subjects[subjects.length - 1],
  ];
  // The largest import is too long to repeat, so the other is timed on both sides of it.
  const again = await seededLoom(join(scratch, 'again'), middle.size);
  await again.stop();
  const commandNode = execFileSync(values.node, ['--version'], { encoding: 'utf8' }).trim();
  console.log(
    `${cpus().length} × ${cpus()[0]?.model}; core on Node ${process.version}, command on ${commandNode}\n`,
  );
  console.log('| Measure | Figure | Detail |\n| --- | --- | --- |');

  const [few, many] = [await frequentCalls(smallest, 'bench'), await frequentCalls(largest, 'bench')];
  const [empty, ready, installed, withoutCurl, withoutSh] = await wholeProcesses(largest, values.node);
  ratio('`telar work ready`, against an empty Node', ready, empty);
  ratio('the hook as installed, against an empty Node', installed, empty);
  ratio('the hook without curl, against an empty Node', withoutCurl, empty);
  ratio('the hook without sh, against an empty Node', withoutSh, empty);
  for await (const { name, peer, telar } of againstPeers(middle, values.node))
    ratio(`${name} at ${middle.size} items, against \`telar work ready\``, peer, telar);
  // The cores closed these connections while the peers kept this process busy.
  agent.destroy();
  for (const name of Object.keys(few)) {
    const [small, large] = await medians([few[name], many[name]], 201);
    ratio(`${name}, ${largest.size} items against ${smallest.size}`, large, small);
  }
  const digests = await medians([await digestOfANight(smallest), await digestOfANight(largest)], 51);
  ratio(`the digest of 20 works, ${largest.size} items against ${smallest.size}`, digests[1], digests[0]);
  const { telar, echo } = await throughput(largest);
  ratio('16 agents, against an echo server', telar / 1000, echo / 1000, 'thousand calls a second');
  row(`memory of the core after that, ${largest.size} items`, `${residentMegabytes(largest).toFixed(0)} MB`);
  ratio(
    `import, ${largest.size} items against ${middle.size}`,
    largest.importTime / 1000,
    (middle.importTime + again.importTime) / 2000,
    's',
  );
  row('longest wait of another call during it', `${largest.longestWait.toFixed(0)} ms`);

  const [shortScan, longScan] = await scans([middle, largest]);
  ratio(`scan, ${largest.size} items against ${middle.size}`, longScan / 1000, shortScan / 1000, 's');
  row('longest wait of another call during it', `${(await longestWaitDuringScan(largest)).toFixed(0)} ms`);
  row('rewriting all of a 256 KiB text', `${(await wholeRewrite(smallest)).toFixed(0)} ms`);
  const { opening, longestWait } = await vaultOpening(smallest);
  row(
    'opening the vault',
    `${opening.toFixed(0)} ms`,
    `another call waits ${longestWait.toFixed(0)} ms at most`,
  );
  const { given, notGiven } = await maskingSpeed(smallest);
  ratio('output masked for 20 secrets that it was given, against not given', given, notGiven, 'MB/s');
  const [plain, organised] = await organisedGuard(smallest);
  ratio('guard with a profile, budgets and five delegations, against plain', organised, plain);

  await figuresOfWindow(largest);
}

async function figuresOfWindow(subject: Subject) {
  const { start, emptyStart, write, frame, idle } = await windowFigures(subject);
  ratio(`start to the queue of ${subject.size} items, against an empty window`, start, emptyStart);
  row("an agent's write to the screen", `${write} ms`);
  row('a slow frame while scrolling (95th percentile)', `${frame.toFixed(0)} ms`);
  row('the idle app, as a share of one core', `${(idle * 100).toFixed(2)}%`);
}

async function figuresOfReview() {
  const { small, large, frames } = await reviewFigures(scratch);
  ratio('the first file of a diff of 200 files and 10,000 lines, against 10 lines', large, small);
  row(
    'scrolling that diff',
    `${frames.perSecond.toFixed(0)} frames a second`,
    `${frames.slow.toFixed(0)} ms at the 95th percentile`,
  );
}

async function figuresOfTranscript() {
  const { small, large, frames } = await transcriptFigures(scratch);
  ratio('the end of a transcript of 50,000 events, against 50', large, small);
  row(
    'scrolling back through it',
    `${frames.perSecond.toFixed(0)} frames a second`,
    `${frames.slow.toFixed(0)} ms at the 95th percentile`,
  );
}

async function figuresAtTheLimits() {
  console.log(
    '\n| Operation | Size | Takes | Against a tenth | Another call waits |\n| --- | --- | --- | --- | --- |',
  );
  for await (const { name, size, took, tenth, wait } of atTheLimits(scratch, values.case))
    console.log(
      `| ${name} | ${size.toLocaleString('en')} | ${took.toFixed(0)} ms | ${(took / tenth).toFixed(1)}× | ${wait.toFixed(0)} ms |`,
    );
  if (values.case !== undefined) return;
  const [none, many] = await checksAmongRules(scratch);
  ratio('a write check with 1,000 rules that have paths, against none', many, none);
}

async function trackingFigures() {
  for (const files of [5000, 50_000]) {
    const { empty, status, edit, command, reading, ...first } = await tracking(scratch, files, values.node);
    ratio(`an edit among ${files} files, both hooks, against an empty Node`, edit, empty);
    ratio(
      'a command, both hooks, against two empty Nodes and two `git status`',
      command,
      2 * (empty + status),
    );
    ratio('a command that only reads, both hooks, against an empty Node', reading, empty);
    row(
      'the first snapshot',
      `${first.firstSnapshot.toFixed(0)} ms`,
      `another call waits ${first.longestWait.toFixed(0)} ms at most`,
    );
    row('disk taken by 1,000 small edits', `${(first.grown / 1e6).toFixed(1)} MB`);
  }
}

async function launchFigures() {
  const [byHand, launched] = (await firstRequests(scratch, 500)) ?? [];
  if (launched)
    ratio("from Start to Claude Code's first request, against starting it by hand", launched, byHand);
}

async function figuresOfLines() {
  const { first, blames, status, afterAgent, afterOwner } = await lineFigures(scratch, 50_000);
  ratio('`code.blame` of 1,000 lines from 50 commits, against `git blame`', blames[0], blames[1]);
  ratio('`code.blame` of 60 lines from one commit, against `git blame`', blames[2], blames[3]);
  ratio("the ratio of 50,000 files after an agent's edit, against `git status`", afterAgent, status);
  ratio("the same after the owner's edit", afterOwner, status);
  row(
    'their first count',
    `${(first.took / 1000).toFixed(1)} s`,
    `another call waits ${first.longestWait.toFixed(0)} ms at most`,
  );
}

try {
  const tables = {
    launch: launchFigures,
    usual: usualFigures,
    tracking: trackingFigures,
    lines: figuresOfLines,
    review: figuresOfReview,
    transcript: figuresOfTranscript,
    limits: figuresAtTheLimits,
  };
  if (values.only === 'window')
    await figuresOfWindow(await seededLoom(scratch, Number(values.sizes.split(',').at(-1))));
  for (const [name, print] of Object.entries(tables)) if (name === (values.only ?? name)) await print();
} finally {
  await Promise.all(subjects.map(({ stop }) => stop()));
  rmSync(scratch, { recursive: true, force: true });
}
