import { agentHandlers } from '#core/agents/handlers.ts';
import { approvalHandlers } from '#core/approvals/handlers.ts';
import { authorshipHandlers } from '#core/authorship/handlers.ts';
import { dailyHistory } from '#core/authorship/history.ts';
import type { Backups } from '#core/backups/backups.ts';
import { backupHandlers } from '#core/backups/handlers.ts';
import { budgetHandlers, chargeTime } from '#core/budgets/handlers.ts';
import { checkHandlers } from '#core/checks/handlers.ts';
import { collectorHandlers } from '#core/collector/handlers.ts';
import { contextHandlers } from '#core/context/handlers.ts';
import type { Clock } from '#core/dispatch/clock.ts';
import { Dispatcher } from '#core/dispatch/dispatcher.ts';
import { exportHandlers } from '#core/exports/handlers.ts';
import { guardHandlers } from '#core/guard/handlers.ts';
import { harvestHandlers } from '#core/harvest/handlers.ts';
import { sessionHandlers } from '#core/hosts/delegation-handlers.ts';
import { hostHandlers } from '#core/hosts/handlers.ts';
import { importHandlers } from '#core/imports/handlers.ts';
import { Importer } from '#core/imports/importer.ts';
import { appendEntry } from '#core/journal/chain.ts';
import { journalHandlers } from '#core/journal/handlers.ts';
import { loomHandlers } from '#core/loom/handlers.ts';
import { notifyHandlers } from '#core/notify/handlers.ts';
import { runNotifyCommand } from '#core/notify/notify-command.ts';
import { ownerHandlers } from '#core/owner/handlers.ts';
import { Keyring } from '#core/owner/keyring.ts';
import type { ScryptCost } from '#core/owner/sealing.ts';
import { contractHandlers } from '#core/projects/contract-handlers.ts';
import { projectHandlers } from '#core/projects/handlers.ts';
import { locate } from '#core/projects/locate.ts';
import { gated } from '#core/proposals/gate.ts';
import { proposalHandlers } from '#core/proposals/handlers.ts';
import { screen } from '#core/provenance/screen.ts';
import { queueHandlers } from '#core/queue/handlers.ts';
import { maskWrites } from '#core/redaction/mask-writes.ts';
import { reportHandlers } from '#core/reports/handlers.ts';
import { runHandlers } from '#core/runs/handlers.ts';
import { jobWatcher } from '#core/runs/job-alerts.ts';
import { Announcements } from '#core/sessions/announcements.ts';
import { authenticator } from '#core/sessions/authenticate.ts';
import { ensureSession } from '#core/sessions/sessions.ts';
import { setupHandlers } from '#core/setup/handlers.ts';
import { successionHandlers } from '#core/succession/handlers.ts';
import { todayHandlers } from '#core/today/handlers.ts';
import { vaultHandlers } from '#core/vault/handlers.ts';
import { Vault } from '#core/vault/vault.ts';
import { expireLeases, forgiveDowntime, renewOrRegain } from '#core/work/expiry.ts';
import { takeNotes } from '#core/work/notes.ts';
import type { Store } from '#db/store.ts';
import { runtimeHandlers, type CoreProcess } from './handlers.ts';

export interface CoreSetup extends CoreProcess {
  store: Store;
  backups: Backups;
  clock: Clock;
  /** The bearer of agents. */
  key: string;
  configFolder: string;
  useKeychain: boolean;
  scryptCost: ScryptCost;
}

/** Joins the features to dispatch. A contract without its handler here is a type error. */
export function assemble(setup: CoreSetup): Dispatcher {
  const { store, clock } = setup;
  const keyring = new Keyring(setup.home, setup.configFolder);
  const keepHistory = dailyHistory();
  const importer = new Importer();
  const announcements = new Announcements(clock);
  const guard = { keyring, announcements, dataFolder: setup.home, configFolder: setup.configFolder };
  const vault = new Vault(setup, setup.scryptCost);
  const watchJobs = jobWatcher();
  store.screenWrites(maskWrites(() => vault.knownValues));
  store.transaction((db) => forgiveDowntime(db, clock.now()));

  const dispatcher = new Dispatcher({
    store,
    clock,
    handlers: gated({
      ...queueHandlers,
      ...contextHandlers,
      ...approvalHandlers(keyring, setup.home),
      ...guardHandlers(guard),
      ...vaultHandlers(vault, guard, store),
      ...successionHandlers({ vault, keyring, home: setup.home }, () => setup.backups.folder()),
      ...runHandlers(vault, guard),
      ...loomHandlers,
      ...proposalHandlers({ ...loomHandlers, ...queueHandlers }),
      ...reportHandlers,
      ...projectHandlers,
      ...importHandlers(importer),
      ...harvestHandlers(importer),
      ...authorshipHandlers,
      ...collectorHandlers(),
      ...journalHandlers,
      ...checkHandlers,
      ...hostHandlers,
      ...contractHandlers,
      ...sessionHandlers,
      ...agentHandlers(keyring),
      ...budgetHandlers,
      ...notifyHandlers,
      ...setupHandlers,
      ...backupHandlers(setup.backups, setup),
      ...exportHandlers(setup.home, importer),
      ...todayHandlers,
      ...ownerHandlers(keyring, setup.scryptCost),
      ...runtimeHandlers(setup),
    }),
    authenticate: authenticator({ key: setup.key, keyring, announcements, clock }),
    locate,
    journal: appendEntry,
    upkeep(call, pause) {
      keepHistory(call);
      vault.lockIfDue(call);
      expireLeases(call, pause);
      watchJobs(call);
    },
    attend(call) {
      ensureSession(call);
      const stint = renewOrRegain(call);
      if (stint !== undefined) chargeTime(call, stint);
    },
    takeNotices: takeNotes,
    screen,
  });
  dispatcher.events.subscribe(runNotifyCommand(store));
  return dispatcher;
}
