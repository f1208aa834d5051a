import type { Handlers } from '#core/kernel/dispatch/call.ts';
import type { journalOperations } from '#shared/operations/kernel/journal.ts';
import { listEntries, presentEntry, requireEntry } from './entries.ts';
import { readBefore } from './read-before.ts';
import { verifyChain } from './verify.ts';

export const journalHandlers: Handlers<typeof journalOperations> = {
  'audit.verify': {
    async prepare(stage) {
      const verdict = await verifyChain(stage);
      return () => verdict;
    },
  },

  'audit.list': {
    async prepare(stage, input) {
      const page = await listEntries(stage, input);
      return () => page;
    },
  },

  'audit.get'({ db }, { seq }) {
    const entry = requireEntry(db, seq);
    return { ...presentEntry(db, entry), hash: entry.hash, ...readBefore(db, entry) };
  },
};
