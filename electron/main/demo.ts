import { spawn, type ChildProcess } from 'node:child_process';
import { commandFile } from './command.ts';
import { language } from './words.ts';

/** This app was started by `telar demo`, on a loom that goes when it quits. */
export const isDemo = process.env.TELAR_DEMO_PIN !== undefined;

let demo: ChildProcess | undefined;

/** The demo is a second app with a folder of its own, so nothing of it reaches this one's loom. */
export function openDemo(): void {
  if (demo) return;
  demo = spawn(process.execPath, [commandFile, 'demo'], {
    env: { ...process.env, ELECTRON_RUN_AS_NODE: '1', LANGUAGE: language() },
    stdio: ['ignore', 'ignore', 'inherit'],
  });
  demo.once('exit', () => (demo = undefined));
}

export function closeDemo(): void {
  demo?.kill();
}
