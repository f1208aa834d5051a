/**
 * Makes a trigger for `task`. The first trigger runs it at once; all that come while it runs, or in the
 * pause after it, cost one more run. The last trigger is always followed by a whole run.
 */
export function coalesce(pauseMs: number, task: () => Promise<void>): () => void {
  let running = false;
  let wanted = false;

  async function drain(): Promise<void> {
    running = true;
    try {
      while (wanted) {
        wanted = false;
        await task();
        await new Promise((resolve) => setTimeout(resolve, pauseMs));
      }
    } finally {
      running = false;
    }
  }

  return () => {
    wanted = true;
    if (!running) void drain();
  };
}
