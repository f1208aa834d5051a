import { execFile, spawn, type ChildProcess } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { dataFiles, type Endpoint } from '#shared/folders.ts';
import { readJson } from '../client/home.ts';
import { commandFile } from '../client/package.ts';
import { coreExecutable } from '../client/runtime.ts';
import { spawnWindow } from '../client/window.ts';
import { bakery } from './language.ts';
import { atFirst, type Files } from './shop-code.ts';

/** Chromium would otherwise ask the real keychain for a key of its own. */
const withoutKeychain = ['--password-store=basic', '--use-mock-keychain'];

/** A temporary folder that the demo's core takes for the whole of a user's home, so that it finds nothing real. */
export class DemoMachine {
  readonly #root = realpathSync(mkdtempSync(join(tmpdir(), 'telar-demo-')));
  readonly home = join(this.#root, 'data');
  readonly project = join(this.#root, 'lunar-bakery');
  /** Not a fixed one: other users of the machine can reach the port, and an owner can have commands run. */
  readonly pin = String(randomInt(100_000, 1_000_000));
  readonly #env = {
    // GIT_DIR and its like would lead git to a real repository.
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('GIT_'))),
    GIT_CONFIG_NOSYSTEM: '1',
    XAUTHORITY: process.env.XAUTHORITY ?? join(homedir(), '.Xauthority'),
    HOME: this.#root,
    USERPROFILE: this.#root,
    XDG_CONFIG_HOME: join(this.#root, 'config'),
    TELAR_HOME: this.home,
    TELAR_KEYCHAIN: 'file',
    TELAR_DEMO_PIN: this.pin,
  };
  #host: ChildProcess | undefined;

  /** Returns the process that holds the core: the app if `electron` is given, else `telar serve`. */
  async start(electron: string | undefined): Promise<ChildProcess> {
    this.write({ ...bakery.projectFiles, ...atFirst });
    await this.#commitProject();
    const env = { ...this.#env, ELECTRON_RUN_AS_NODE: '1' };
    const init = [commandFile, 'init', '--owner', bakery.lines.owner, '--pin-stdin'];
    const naming = promisify(execFile)(coreExecutable(), init, { env });
    naming.child.stdin?.end(`${this.pin}\n`);
    await naming;
    this.#host =
      electron === undefined
        ? spawn(coreExecutable(), [commandFile, 'serve'], {
            env,
            stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
          })
        : spawnWindow(electron, this.#env, withoutKeychain);
    return this.#host;
  }

  write(files: Files): void {
    for (const [name, text] of Object.entries(files)) {
      mkdirSync(dirname(join(this.project, name)), { recursive: true });
      writeFileSync(join(this.project, name), text);
    }
  }

  /** Without git the demo goes on, as Telar does, and has no code to show. */
  async #commitProject(): Promise<void> {
    const { owner, project } = bakery.lines;
    writeFileSync(
      join(this.#root, '.gitconfig'),
      `[user]\nname = ${owner}\nemail = baker@lunar-bakery.example\n`,
    );
    const git = (...args: string[]): Promise<unknown> =>
      promisify(execFile)('git', args, { cwd: this.project, env: this.#env });
    await git('init', '--initial-branch', 'main')
      .then(() => git('add', '.'))
      .then(() => git('commit', '--message', project))
      .catch(() => {});
  }

  async listening(signal: AbortSignal): Promise<Endpoint> {
    for (;;) {
      const endpoint = readJson<Endpoint>(join(this.home, dataFiles.endpoint));
      if (endpoint) return endpoint;
      await sleep(25, undefined, { signal });
    }
  }

  get hasFailed(): boolean {
    return Boolean(this.#host?.exitCode ?? this.#host?.signalCode);
  }

  async remove(): Promise<void> {
    if (this.#host?.kill()) await once(this.#host, 'exit');
    rmSync(this.#root, { recursive: true, force: true, maxRetries: 5 });
  }
}
