import type { Call, Stage } from '#core/kernel/dispatch/call.ts';
import { GitError } from '#core/kernel/git/errors.ts';
import { headOf, type Head } from '#core/kernel/git/head.ts';

/** A claim or a close does not depend on git. When git fails it goes ahead, and says what it could not record. */
export async function prepareHead({ place }: Stage): Promise<(call: Call) => Head | undefined> {
  try {
    const head = place.cwd === undefined ? undefined : await headOf(place.cwd);
    return () => head;
  } catch (thrown) {
    if (!(thrown instanceof GitError)) throw thrown;
    return (call) => {
      call.notify({ kind: 'warning', text: `No commit was recorded. ${thrown.message}` });
      return undefined;
    };
  }
}
