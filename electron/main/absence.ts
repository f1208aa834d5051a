import { powerMonitor } from 'electron';
import { second } from '#shared/time.ts';

const lockCheck = 2 * second;

/** Calls `leave` when the screen locks or the machine goes to sleep. */
export function whenOwnerLeaves(leave: () => void): void {
  powerMonitor.on('lock-screen', leave).on('suspend', leave);
  if (process.platform !== 'linux') return;

  // Electron announces no screen lock on Linux, but tells when asked.
  let wasLocked = false;
  setInterval(() => {
    const isLocked = powerMonitor.getSystemIdleState(1) === 'locked';
    if (isLocked && !wasLocked) leave();
    wasLocked = isLocked;
  }, lockCheck);
}
