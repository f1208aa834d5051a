import { signIn, type Subject } from './subject.ts';

/** Has 20 works finished since the owner's last look, and gives the call that reads their digest. */
export async function digestOfANight(subject: Subject) {
  const owner = await signIn(subject);
  await owner('digest.seen');
  for (let n = 0; n < 20; n++) {
    const { id } = (await subject.call('work.start', { title: `Night work ${n}` }, 'night')).work;
    await subject.call('work.close', { id, result: 'Done', verification: 'Look' }, 'night');
  }
  return () => owner('digest.get');
}
