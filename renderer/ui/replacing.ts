import { toFailure } from '#shared/errors.ts';
import { confirm, type Question } from './dialog.tsx';

/**
 * Saves under a name, and asks first if the name is in use. The core is the one to tell, so that what another caller
 * saved a moment ago counts too. Resolves to `undefined` when the owner keeps what is there.
 */
export async function saveOrReplace<Saved>(
  save: (onlyNew: boolean) => Promise<Saved>,
  question: Question,
): Promise<Saved | undefined> {
  try {
    return await save(true);
  } catch (error) {
    if (toFailure(error).code !== 'conflict') throw error;
    return (await confirm(question)) ? save(false) : undefined;
  }
}
