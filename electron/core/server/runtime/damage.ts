import { newestSoundBackup } from '#core/upkeep/backups/whereabouts.ts';
import { TelarError } from '#shared/errors.ts';
import { quoted } from '#shared/messages/say.ts';
import { shellWord } from '#shared/shell-words.ts';
import type { Said } from '#shared/wording.ts';

/** What is wrong with a loom that cannot be served, and the one command that mends it. */
export async function damagedLoom(home: string, fault: Said): Promise<TelarError> {
  const backup = await newestSoundBackup(home);
  return new TelarError(
    'internal',
    quoted(fault),
    backup === undefined
      ? 'No whole backup of it was found. Its owner can name one kept elsewhere, and this file is kept too: telar restore FILE'
      : `Its owner can go back to the newest backup, and this file is kept too: telar restore ${shellWord(backup)}`,
  );
}
