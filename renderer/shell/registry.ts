import { agentsScreen } from '#renderer/agents/agents-screen.tsx';
import { approvalsScreen } from '#renderer/approvals/approvals-screen.tsx';
import { authorshipScreen } from '#renderer/authorship/authorship-screen.tsx';
import { collectorScreen } from '#renderer/collector/collector-screen.tsx';
import { harvestAction, importAction, importStep } from '#renderer/imports/import-form.tsx';
import { journalScreen } from '#renderer/journal/journal-screen.tsx';
import { loomScreen } from '#renderer/loom/loom-screen.tsx';
import type { FirstRunStep } from '#renderer/owner/first-run.tsx';
import { addProjectAction, projectStep } from '#renderer/projects/project-form.tsx';
import { newWorkAction } from '#renderer/queue/new-work.tsx';
import { queueScreen } from '#renderer/queue/queue-screen.tsx';
import { settingsScreen } from '#renderer/settings/settings-screen.tsx';
import { connectAction, connectStep } from '#renderer/setup/connect-form.tsx';
import { successionStep } from '#renderer/succession/choice.tsx';
import { todayScreen } from '#renderer/today/today-screen.tsx';
import type { Action, Screen } from '#renderer/ui/screen.ts';
import { vaultScreen } from '#renderer/vault/vault-screen.tsx';

/** In the order of the sidebar. */
export const screens: Screen[] = [
  todayScreen,
  queueScreen,
  approvalsScreen,
  loomScreen,
  authorshipScreen,
  vaultScreen,
  agentsScreen,
  collectorScreen,
  journalScreen,
  settingsScreen,
];

export const actions: Action[] = [
  newWorkAction,
  addProjectAction,
  connectAction,
  importAction,
  harvestAction,
];

/** They follow the step that names the owner, so each runs signed in. */
export const firstRunSteps: FirstRunStep[] = [successionStep, projectStep, connectStep, importStep];
