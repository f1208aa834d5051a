import type { Mask } from '#core/kernel/masking/mask-writes.ts';
import { kindOfName, looksRandom } from '#shared/masking/names.ts';
import { say } from '#shared/messages/say.ts';
import type { Concern } from '#shared/operations/queue/review.ts';
import { concern } from './concern.ts';
import type { EditedLines, Line } from './edited-lines.ts';

const assignment =
  /\b([\w.-]{1,80})["']? ?(?::=|=>|[:=]) ?(?:["'`]([\w+/=.~!@#%^&*-]{12,500})["'`]|([\w+/=-]{16,500})$)/g;

function assignsSecret({ text }: Line): boolean {
  return [...text.matchAll(assignment)].some(
    ([, name = '', quoted, bare = '']) =>
      kindOfName(name) === 'secret' && /\d/.test(quoted ?? bare) && looksRandom(quoted ?? bare, 10),
  );
}

/** The first added line that holds a value of the vault, has the shape of a key, or gives a secret's name a random value. */
export function addedSecret({ path, content, added }: EditedLines, mask: Mask): Concern | undefined {
  const masked = mask(content).split('\n');
  const line = added.find((each) => masked[each.number - 1]?.trim() !== each.text || assignsSecret(each));
  return line && concern('secret', say('review.secret'), path, line.number);
}
