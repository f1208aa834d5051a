import type { Reply } from '#shared/operations/index.ts';
import { inert } from './output/print.ts';

const askEvery = 300;
/** Only the end of the output is kept, so what was shown is found in it again by its last characters. */
const anchorLength = 200;

/** Shows the output of the landing that is under way. Returns the function that stops that. */
export function followLanding(ask: () => Promise<Reply<'landing.get'>>): () => Promise<void> {
  const begunAt = Date.now();
  let shown = '';
  async function showWhatIsNew(): Promise<void> {
    const { landing } = await ask();
    if (landing === undefined || Date.parse(landing.startedAt) < begunAt) return;
    const { output } = landing;
    const anchor = shown.slice(-anchorLength);
    const found = output.startsWith(shown) ? shown.length - anchor.length : output.lastIndexOf(anchor);
    process.stderr.write(inert(output.slice(found === -1 ? 0 : found + anchor.length)));
    shown = output;
  }
  // The call that waits for the landing reports whatever goes wrong.
  let asking = Promise.resolve();
  const askAgain = (): Promise<void> => (asking = asking.then(showWhatIsNew).catch(() => {}));
  const timer = setInterval(() => void askAgain(), askEvery);
  return () => {
    clearInterval(timer);
    return askAgain();
  };
}
