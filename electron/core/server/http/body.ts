import type { IncomingMessage } from 'node:http';
import { TelarError } from '#shared/errors.ts';
import { limits } from '#shared/limits.ts';
import { say } from '#shared/messages/say.ts';

const inMiB = (bytes: number): string => `${bytes / 2 ** 20} MiB`;
const bulkHint = 'Keep the bulk in a file and point to it.';

/** Makes the reader of request bodies, which bounds each of them and all that arrive at once. */
export function bodyReader(): (request: IncomingMessage) => Promise<Buffer> {
  let arriving = 0;

  function excess(size: number): TelarError | undefined {
    if (size > limits.requestBytes) {
      return new TelarError(
        'too_large',
        say('server.requestTooLarge', { limit: inMiB(limits.requestBytes) }),
        bulkHint,
      );
    }
    if (arriving <= limits.arrivingBytes) return undefined;
    return new TelarError(
      'rate_limited',
      say('server.tooMuchArriving', { limit: inMiB(limits.arrivingBytes) }),
    );
  }

  return async (request) => {
    const chunks: Buffer[] = [];
    let size = 0;
    const { promise, resolve, reject } = Promise.withResolvers<void>();
    function take(chunk: Buffer): void {
      size += chunk.length;
      arriving += chunk.length;
      chunks.push(chunk);
      const refusal = excess(Math.max(size, Number(request.headers['content-length'] ?? 0)));
      if (refusal) reject(refusal);
    }
    request.on('data', take).on('end', resolve).on('error', reject);
    try {
      await promise;
    } finally {
      request.off('data', take);
      arriving -= size;
    }
    return Buffer.concat(chunks);
  };
}

export function jsonOf(body: Buffer): unknown {
  const json = body.toString().trim() || '{}';
  expectModest(json);
  try {
    return JSON.parse(json);
  } catch (error) {
    // The parser's own message quotes the body, which may hold a PIN.
    const position = /at position \d+/.exec(String(error))?.[0];
    const message = say('server.notJson', { value: position ? ` ${position}` : '' });
    throw new TelarError('invalid', message, 'Send one JSON object, such as {"id": "work-1"}.');
  }
}

/** Judged before parsing, because a few megabytes of brackets become hundreds as objects. */
function expectModest(json: string): void {
  let depth = 0;
  let values = 0;
  let inString = false;
  for (let index = 0; index < json.length; index++) {
    const character = json[index];
    if (character === '\\') index++;
    else if (character === '"') inString = !inString;
    else if (inString) continue;
    else if (character === '{' || character === '[') [depth, values] = [depth + 1, values + 1];
    else if (character === '}' || character === ']') depth--;
    else if (character === ',') values++;
    if (depth > limits.nesting)
      throw new TelarError('too_large', say('server.tooDeep', { nesting: limits.nesting }), bulkHint);
    if (values > limits.values)
      throw new TelarError('too_large', say('server.tooManyValues', { limit: limits.values }), bulkHint);
  }
}
