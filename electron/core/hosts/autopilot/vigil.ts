import { spawn } from 'node:child_process';
import type { Writable } from 'node:stream';

const inhibitors: Partial<Record<NodeJS.Platform, [string, ...string[]]>> = {
  linux: ['systemd-inhibit', '--what=sleep:idle', '--who=Telar', '--why=The autopilot is running a plan'],
  darwin: ['caffeinate', '-i'],
};

/** Keeps the machine awake where the system allows. It ends by itself if the core dies. */
export class Vigil {
  #pipe: Writable | undefined;

  keep(isNeeded: boolean): void {
    const [program, ...args] = inhibitors[process.platform] ?? [];
    if (!isNeeded) {
      this.#pipe?.destroy();
      this.#pipe = undefined;
    } else if (program !== undefined && this.#pipe === undefined) {
      // The inhibitor lasts as long as `cat`, which lasts as long as this end of its pipe.
      const child = spawn(program, [...args, 'cat'], { stdio: ['pipe', 'ignore', 'ignore'] }).on(
        'error',
        () => {},
      );
      this.#pipe = child.stdin.on('error', () => {});
    }
  }
}
