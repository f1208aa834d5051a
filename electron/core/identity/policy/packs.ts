import { packs } from '#shared/commands/packs/index.ts';
import { packNames } from '#shared/commands/packs/names.ts';
import type { CommandEntry, FileEntry } from '#shared/commands/packs/pack.ts';
import { say } from '#shared/messages/say.ts';
import type { ListedPack, Policy } from '#shared/operations/identity/policy.ts';

type Listed = ListedPack['entries'][number];

/** Entries that share a name are one to the owner, however many ways it takes to spell them. */
function listed(kind: Listed['kind'], entries: (CommandEntry | FileEntry)[] = []): Listed[] {
  return [...new Set(entries.map(({ name }) => name))].map((key) => {
    const { text, wording } = say(key);
    const covered = entries
      .filter(({ name }) => name === key)
      .flatMap((entry) => ('globs' in entry ? entry.globs : (entry.shown ?? entry.forms ?? [])));
    return { kind, name: text, wording, covers: [...new Set(covered)] };
  });
}

export function packsUnder({ packsOff }: Policy): ListedPack[] {
  return packNames.map((name) => ({
    name,
    on: !packsOff.includes(name),
    entries: [
      ...listed('irreversible', packs[name].irreversible),
      ...listed('files', packs[name].files),
      ...listed('revealing', packs[name].revealing),
    ],
  }));
}
