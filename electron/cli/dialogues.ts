import type { Reply } from '#shared/operations/index.ts';
import type { Identity } from './client/identity.ts';
import { followLanding } from './follow-landing.ts';
import { askWhereProjectsAre } from './missing-projects.ts';
import { looserText } from './output/backups.ts';
import { jobTermsText } from './output/jobs.ts';
import { print, inert } from './output/print.ts';
import { replyText, printReply } from './output/replies.ts';
import { confirm } from './terminal.ts';

interface Exchange {
  name: string;
  input: Record<string, unknown>;
  identity: Identity;
  send: (name: string, input: object) => Promise<object>;
}

type Dialogue = (exchange: Exchange) => Promise<object>;

function previewing(question: string): Dialogue {
  return async ({ name, input, send }) => {
    if (!input.dryRun) {
      console.error(inert(await replyText(name, await send(name, { ...input, dryRun: true }))));
      await confirm(question);
    }
    return send(name, input);
  };
}

/** Shows the diff that it would make, unless that is none. */
async function rewriting({ name, input, send }: Exchange): Promise<object> {
  const preview = (await send(name, { ...input, dryRun: true })) as Reply<'work.undo'>;
  if (input.dryRun) return preview;
  if (preview.files.length > 0 || preview.commits?.length) {
    await printReply(name, preview);
    await confirm('Go on? A snapshot of the present is taken first.');
  }
  return send(name, input);
}

/** What the hooks and checks print is shown as it comes. */
function landing(question: string): Dialogue {
  return async (exchange) => {
    const { input, send } = exchange;
    const showing = async (each: string, given: { dryRun?: unknown }): Promise<object> => {
      if (given.dryRun) return send(each, given);
      const stop = followLanding(
        () => send('landing.get', { id: input.id }) as Promise<Reply<'landing.get'>>,
      );
      return send(each, given).finally(stop);
    };
    return previewing(question)({ ...exchange, send: showing });
  };
}

async function importing({ name, input, identity, send }: Exchange): Promise<object> {
  const preview = (await send(name, { ...input, dryRun: true })) as Reply<'import.telar'>;
  if (input.dryRun) return preview;
  if (preview.looser) await confirm(`${looserText(preview)}\nImport it?`);
  return askWhereProjectsAre((await send(name, input)) as Reply<'import.telar'>, identity);
}

async function choosingSuccession({ name, input, send }: Exchange): Promise<object> {
  if (input.draft || input.kind === 'none') return send(name, input);
  const { draft, ...sheets } = (await send(name, { ...input, draft: true })) as Reply<'succession.set'>;
  print(await replyText(name, sheets));
  await confirm('Do you have it on paper? Yes puts it in force, and ends any earlier key.');
  const outcome = await send('succession.confirm', { pin: input.pin, draft });
  return { ...sheets, ...outcome, keys: [] };
}

async function allowingJob({ name, input, send }: Exchange): Promise<object> {
  const job = (await send('job.get', { id: input.id })) as Reply<'job.get'>;
  if (input.fingerprint !== undefined || job.fingerprint === undefined) return send(name, input);
  console.error(inert(jobTermsText(job)));
  await confirm(`Allow this job${input.keychain ? ', and let its secrets open without the PIN' : ''}?`);
  return send(name, { ...input, fingerprint: job.fingerprint });
}

/** At a terminal, these operations show what they would change, and ask. */
export const dialogues: Record<string, Dialogue> = {
  'vault.redact': previewing('This cannot be undone. Go on?'),
  'secret.redact': previewing('This cannot be undone. Go on?'),
  'work.undo': rewriting,
  'snapshot.restore': rewriting,
  'work.land': landing('Land it?'),
  'work.publish': landing('Push it, and open the pull request?'),
  'import.telar': importing,
  'job.allow': allowingJob,
  'succession.set': choosingSuccession,
};
