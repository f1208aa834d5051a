import { resolve } from 'node:path';
import { PlainError } from '#shared/errors.ts';
import type { Input, Reply } from '#shared/operations/index.ts';
import { withoutWording } from '#shared/wording.ts';
import { asOwner, signOut } from '../client/as-owner.ts';
import { call, callCore } from '../client/call-core.ts';
import { liveEndpoint } from '../client/home.ts';
import { canRunCore, rerunOnCoreRuntime } from '../client/runtime.ts';
import { ownerFlags, parseFlags } from '../flags.ts';
import { restoreWithoutCore } from '../load-core.ts';
import { askWhereProjectsAre } from '../missing-projects.ts';
import { looserText } from '../output/backups.ts';
import { print, printJson } from '../output/print.ts';
import { replyText } from '../output/replies.ts';
import { askForKeys, askHidden, confirm, readPin, readRestOfInput } from '../terminal.ts';

type Request = Input<'backup.restore'>;
type Restoration = Reply<'backup.restore'>;

export async function run(args: string[]): Promise<number> {
  const flags = { ...ownerFlags, 'dry-run': { type: 'boolean' }, 'set-aside': { type: 'boolean' } } as const;
  const { values, positionals } = parseFlags('telar restore', args, flags, 1);
  const [file] = positionals;
  if (file === undefined) throw new PlainError('invalid', 'Name the backup to restore.', 'telar backup list');
  if (!canRunCore()) return rerunOnCoreRuntime();

  const fromStdin = values['pin-stdin'] === true;
  const request = {
    path: resolve(file),
    pin: await readPin(fromStdin),
    backupKey: fromStdin ? await readRestOfInput() : undefined,
    setAside: values['set-aside'] === true,
    dryRun: values['dry-run'] === true || undefined,
  };
  const reply = await (fromStdin || request.dryRun ? restore(request) : restoreAsking(request));
  return values.json ? printJson(withoutWording(reply)) : print(await replyText('backup.restore', reply));
}

function restore(request: Request): Promise<Restoration> {
  return liveEndpoint() ? call('backup.restore', request, { identity: {} }) : restoreWithoutCore(request);
}

async function restoreAsking(request: Request): Promise<Restoration> {
  const { pin } = request;
  const preview = await restore({ ...request, dryRun: true });
  const keys =
    preview.lockedSecrets && !request.setAside ? await askForEarlierKey(preview.lockedSecrets) : {};
  if (preview.looser) await confirm(`${looserText(preview)}\nRestore it?`);
  const restored = await restore({ ...request, ...keys });
  const reply = restored.missingProjects
    ? await asOwner(pin, (identity) => askWhereProjectsAre(restored, identity))
    : restored;
  return reply.localSecretMissing && (await recoverVault(pin))
    ? { ...reply, localSecretMissing: undefined }
    : reply;
}

async function askForEarlierKey(secrets: number): Promise<Partial<Request>> {
  console.error(`Your present PIN does not open the secrets in that backup (${secrets}).`);
  const first = await askHidden('the PIN, recovery key or first share of its time, or Enter for none');
  if (/^\s*telar/i.test(first))
    return { backupKey: [first, ...(await askForKeys('next share, or Enter if that was all'))].join('\n') };
  if (first !== '') return { backupKey: first };
  await confirm('Restore it with those secrets set aside?');
  return { setAside: true };
}

/** The backup is in place by now, so a mistyped key is asked for again, and is no failure of the command. */
async function recoverVault(pin: string): Promise<boolean> {
  console.error("The vault's local secret is not on this machine.");
  for (;;) {
    const keys = await askForKeys('recovery key or first share, or Enter to leave it for later');
    if (keys.length === 0) return false;
    const outcome = await callCore('owner.recover', { keys, pin }, { identity: {} });
    if (outcome.ok)
      return signOut({ bearer: (outcome.reply as Reply<'owner.recover'>).token }).then(() => true);
    console.error(outcome.error.message);
  }
}
