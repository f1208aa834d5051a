import type { ServerResponse } from 'node:http';
import type { EventBus } from '#core/kernel/dispatch/event-bus.ts';

/** A reader that falls this far behind is cut off, so that it cannot fill the core's memory. */
const mostUnreadBytes = 1024 * 1024;

/** The stream ends with its reader's credential, as when the PIN is changed. */
export function streamEvents(
  subscribe: EventBus['subscribe'],
  isStillKnown: () => boolean,
  response: ServerResponse,
): void {
  const unsubscribe = subscribe((event) => {
    if (response.writableLength > mostUnreadBytes || !isStillKnown()) response.destroy();
    else response.write(`data: ${JSON.stringify(event)}\n\n`);
  });
  response.writeHead(200, {
    'Content-Type': 'text/event-stream',
    'Cache-Control': 'no-store',
    'X-Accel-Buffering': 'no',
  });
  response.write(': listening\n\n');
  response.on('close', unsubscribe);
}
