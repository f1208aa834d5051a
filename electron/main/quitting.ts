import { app, dialog, powerMonitor } from 'electron';
import { spawn } from 'node:child_process';
import { closeSync, openSync } from 'node:fs';
import { join } from 'node:path';
import { dataFiles } from '#shared/folders.ts';
import type { Reply } from '#shared/operations/index.ts';
import { commandFile } from './command.ts';
import type { CoreSupervisor } from './core-supervisor.ts';
import { closeDemo, isDemo } from './demo.ts';
import { words } from './words.ts';

const answers = ['leave', 'stop', 'cancel'] as const;
type Answer = (typeof answers)[number];

async function askAboutLaunches(core: CoreSupervisor): Promise<Answer | undefined> {
  const outcome = await core.call({ operation: 'core.status', input: {} });
  if (!outcome.ok) return undefined;
  const { launches, autopilots } = outcome.reply as Reply<'core.status'>;
  if (launches + autopilots === 0) return undefined;
  if (isDemo) return 'stop';
  const { quitting } = words();
  const { response } = await dialog.showMessageBox({
    type: 'question',
    title: 'Telar',
    message: launches > 0 ? quitting.launches(launches) : quitting.autopilot,
    detail: quitting.detail,
    buttons: answers.map((answer) => quitting[answer]),
    defaultId: answers.indexOf('leave'),
    cancelId: answers.indexOf('cancel'),
    noLink: true,
  });
  return answers[response];
}

/** Without a core, no launch would be woken, and the autopilot would start no other. */
function startHeadlessCore(home: string): void {
  const log = openSync(join(home, dataFiles.log), 'a', 0o600);
  spawn(process.execPath, [commandFile, 'serve', '--on-demand'], {
    cwd: home,
    env: { ...process.env, TELAR_HOME: home, ELECTRON_RUN_AS_NODE: '1' },
    detached: true,
    stdio: ['ignore', 'ignore', log],
  }).unref();
  closeSync(log);
}

/** Call it before anything else listens for `before-quit`, so that they can tell when it was put off. */
export function conductQuitting(core: CoreSupervisor, home: string): void {
  let phase: 'open' | 'asking' | 'quitting' = 'open';
  let answer: Answer | undefined;

  function quit(): void {
    phase = 'quitting';
    app.quit();
  }
  async function quitIfMeant(): Promise<void> {
    phase = 'asking';
    answer = await askAboutLaunches(core);
    if (answer === 'stop') await core.call({ operation: 'launch.halt', input: {} });
    if (answer === 'cancel') phase = 'open';
    else quit();
  }

  app.on('before-quit', (event) => {
    if (phase === 'quitting' || core.state.phase !== 'running') return;
    event.preventDefault();
    if (phase === 'open') void quitIfMeant();
  });
  // Nobody is there to ask. The next core takes the launches up.
  core.on('stopped', quit);
  powerMonitor.on('shutdown', quit);
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, quit);

  app.once('will-quit', (event) => {
    event.preventDefault();
    closeDemo();
    void core.stop().then(() => {
      if (answer === 'leave') startHeadlessCore(home);
      app.exit();
    });
  });
}
