import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { findHost } from '#core/hosts/launches/environment.ts';
import { seededLoom, signIn, commandFile } from './subject.ts';
import { fillRepository } from './tracking.ts';

const rounds = 7;

/** Milliseconds to Claude Code's first request: by hand in a connected project, and from `launch.start`. Undefined without it. */
export async function firstRequests(scratch: string, files: number) {
  if ((await findHost('claude')) === undefined) return undefined;
  const model = createServer((request, response) =>
    request.url.includes('/v1/messages') ? model.emit('asked') : response.writeHead(404).end(),
  );
  await once(model.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${model.address().port}`;
  const variables = {
    ANTHROPIC_BASE_URL: url,
    ANTHROPIC_API_KEY: 'made-up',
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    HTTPS_PROXY: url,
    NO_PROXY: '127.0.0.1',
  };
  const subject = await seededLoom(join(scratch, 'launching'), 0, variables);
  const { project: cwd, call } = subject;
  const env = { ...subject.env, TELAR_SESSION: '' };
  fillRepository(cwd, files);
  const project = (await call('project.add', { path: cwd })).id;
  execFileSync(process.execPath, [commandFile, 'setup', 'claude'], { cwd, env, input: '' });
  const owner = await signIn(subject);

  async function timed<Begun>(begin: () => Begun): Promise<[number, Awaited<Begun>]> {
    const began = performance.now();
    const [took, begun] = await Promise.all([
      once(model, 'asked').then(() => performance.now() - began),
      begin(),
    ]);
    return [took, begun];
  }
  const [byHand, launched]: number[][] = [[], []];
  for (let round = 0; round < rounds; round++) {
    const [alone, child] = await timed(() =>
      spawn('claude', ['-p', 'Hello', '--mcp-config', '.mcp.json'], { cwd, env, stdio: 'ignore' }),
    );
    child.kill();
    await once(child, 'exit');
    const { id: work } = await owner('node.create', { type: 'work', title: `Round ${round}`, project });
    const [throughTelar, { id }] = await timed(() => owner('launch.start', { work, host: 'claude' }));
    await owner('launch.stop', { id });
    byHand.push(alone);
    launched.push(throughTelar);
  }
  model.closeAllConnections();
  model.close();
  await subject.stop();
  return [byHand, launched].map((times) => times.sort((a, b) => a - b)[Math.floor(rounds / 2)]);
}
