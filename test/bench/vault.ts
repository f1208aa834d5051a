import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { medians } from './measures.ts';
import { commandFile, pin, signIn, type Subject } from './subject.ts';

const secrets = Array.from({ length: 20 }, (_, n) => [`TOKEN_${n}`, randomBytes(24).toString('base64')]);

/** Milliseconds that an opening takes, and the longest that another call waits meanwhile. */
export async function vaultOpening(subject: Subject) {
  const owner = await signIn(subject);
  let longestWait = 0;
  const done = new AbortController();
  const bystander = (async () => {
    while (!done.signal.aborted) {
      const asked = performance.now();
      await subject.call('work.ready');
      longestWait = Math.max(longestWait, performance.now() - asked);
      await setTimeout(20);
    }
  })();
  const [opening] = await medians([() => owner('vault.open', { pin })], 7);
  done.abort();
  await bystander;
  return { opening, longestWait };
}

/** A build log with hashes in it, and a secret in every thousandth line. */
function buildLog(megabytes: number) {
  const lines = Array.from({ length: 10_000 }, (_, n) => {
    const token = n % 1000 ? randomBytes(24).toString('base64') : secrets[n / 1000][1];
    return `[${n}] compiled src/module-${n % 97}.ts in ${n % 311} ms, integrity sha512-${token}\n`;
  });
  return Buffer.alloc(megabytes * 1e6, lines.join(''));
}

/** Megabytes a second that `cat` gets through `telar run`, start included: given 20 secrets, and given none of them. */
export async function maskingSpeed(subject: Subject) {
  const { project: cwd, env, call } = subject;
  const owner = await signIn(subject);
  const { id: resource } = await owner('node.create', { type: 'resource', title: 'Registry' });
  const { id: procedure } = await owner('node.create', { type: 'procedure', title: 'Publish' });
  await owner('vault.open', { pin });
  for (const [name, value] of secrets) await owner('secret.put', { name, value, resource });
  const links = [
    { relation: 'uses', to: resource },
    { relation: 'follows', to: procedure },
  ];
  await call('work.start', { title: 'Print a log', links }, 'masker');

  const megabytes = 200;
  writeFileSync(join(cwd, 'build.log'), buildLog(megabytes));
  const print = (flags: string[]) => async () => {
    const child = spawn(process.execPath, [commandFile, 'run', ...flags, '--', 'cat', 'build.log'], {
      cwd,
      env: { ...env, TELAR_SESSION: 'masker' },
      stdio: ['ignore', 'pipe', 'inherit'],
    });
    child.stdout.resume();
    const [code] = await once(child, 'close');
    if (code !== 0) throw new Error(`telar run exited with ${code}`);
  };
  const times = await medians([print(secrets.flatMap(([name]) => ['--secret', name])), print([])], 5);
  const [given, notGiven] = times.map((milliseconds) => (megabytes * 1000) / milliseconds);
  return { given, notGiven };
}
