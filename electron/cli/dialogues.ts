import type { Reply } from '#shared/operations/index.ts';
import type { Identity } from './client/identity.ts';
import { askWhereProjectsAre } from './missing-projects.ts';
import { looserText } from './output/backups.ts';
import { print } from './output/print.ts';
import { replyText } from './output/replies.ts';
import { confirm } from './terminal.ts';

interface Exchange {
  name: string;
  input: Record<string, unknown>;
  identity: Identity;
  send: (name: string, input: object) => Promise<object>;
}

async function previewing({ name, input, send }: Exchange): Promise<object> {
  if (!input.dryRun) {
    console.error(replyText(name, await send(name, { ...input, dryRun: true })));
    await confirm('This cannot be undone. Go on?');
  }
  return send(name, input);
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
  print(replyText(name, sheets));
  await confirm('Do you have it on paper? Yes puts it in force, and ends any earlier key.');
  const outcome = await send('succession.confirm', { pin: input.pin, draft });
  return { ...sheets, ...outcome, keys: [] };
}

/** At a terminal, these operations show what they would change, and ask. */
export const dialogues: Record<string, (exchange: Exchange) => Promise<object>> = {
  'vault.redact': previewing,
  'secret.redact': previewing,
  'import.telar': importing,
  'succession.set': choosingSuccession,
};
