import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { Agent, request } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { backlog } from './backlog.ts';

export const commandFile = join(import.meta.dirname, '../../dist/cli/telar.cjs');
export const pin = 'bench pin';
export const agent = new Agent({ keepAlive: true });

export async function post(url: string, headers: Record<string, string>, input: object) {
  const [response] = await once(
    request(url, { method: 'POST', agent, headers }).end(JSON.stringify(input)),
    'response',
  );
  const body = await json(response);
  if (response.statusCode !== 200) throw new Error(`${url}: ${JSON.stringify(body)}`);
  return body;
}

export type Subject = Awaited<ReturnType<typeof seededLoom>>;

/** A built core, serving a backlog of `size` items that an earlier core imported. With none, its loom is new. */
export async function seededLoom(scratch: string, size: number, variables = {}) {
  const root = join(scratch, String(size));
  const project = join(root, 'project');
  mkdirSync(project, { recursive: true });
  // Extra certificates would add more to every Node's start than a call costs.
  const { NODE_EXTRA_CA_CERTS: _certificates, ...inherited } = process.env;
  const env = {
    ...inherited,
    ...variables,
    TELAR_HOME: join(root, 'data'),
    HOME: root,
    XDG_CONFIG_HOME: root,
    TELAR_KEYCHAIN: 'file',
    TELAR_SESSION: 'bench',
    ...variables,
  };
  execFileSync(process.execPath, [commandFile, 'init', '--owner', 'Bench', '--pin-stdin'], {
    env,
    input: pin,
  });

  async function serve() {
    const core = spawn(process.execPath, [commandFile, 'serve'], {
      env,
      stdio: ['ignore', 'pipe', 'inherit'],
    });
    const kill = () => core.kill();
    process.once('exit', kill);
    core.once('exit', () => process.off('exit', kill));
    await once(core.stdout, 'data');
    const { url, key } = JSON.parse(readFileSync(join(env.TELAR_HOME, 'endpoint.json'), 'utf8'));
    const headers = { Authorization: `Bearer ${key}`, 'Telar-Cwd': encodeURIComponent(project) };
    return {
      pid: core.pid,
      url,
      call: (operation: string, input = {}, session = 'bench') =>
        post(`${url}/v1/${operation}`, { ...headers, 'Telar-Session': session }, input),
      stop: async () => core.kill() && once(core, 'exit'),
    };
  }

  if (size === 0) return { size, project, env, importTime: 0, longestWait: 0, ...(await serve()) };
  const importer = await serve();
  const path = join(root, 'issues.jsonl');
  writeFileSync(
    path,
    backlog(size)
      .map((item) => JSON.stringify(item))
      .join('\n'),
  );
  await importer.call('project.add', { path: project });
  for (let n = 0; n < 5; n++) {
    await importer.call('node.create', {
      type: 'rule',
      title: `Rule number ${n}`,
      verification: 'Look',
      always: true,
    });
  }

  let longestWait = 0;
  const bystander = setInterval(() => {
    const asked = performance.now();
    void importer
      .call('work.ready')
      .then(() => (longestWait = Math.max(longestWait, performance.now() - asked)));
  }, 100);
  const began = performance.now();
  await importer.call('import.beads', { path });
  const importTime = performance.now() - began;
  clearInterval(bystander);
  await importer.call('core.status');
  await importer.stop();

  return { size, project, env, importTime, longestWait, ...(await serve()) };
}

export async function signIn({ url }: Subject) {
  const { token } = await post(`${url}/v1/owner.login`, {}, { pin });
  return (operation: string, input = {}) =>
    post(`${url}/v1/${operation}`, { Authorization: `Bearer ${token}` }, input);
}
