import { agentTexts } from './agents.ts';
import { approvalTexts } from './approvals.ts';
import { authorshipTexts } from './authorship.ts';
import { backupTexts } from './backups.ts';
import { cardTexts } from './cards.ts';
import { changeTexts } from './changes.ts';
import { cleanUpTexts } from './clean-up.ts';
import { decisionTexts } from './decisions.ts';
import { deployTexts } from './deploys.ts';
import { digestTexts } from './digest.ts';
import { importTexts } from './imports.ts';
import { jobTexts } from './jobs.ts';
import { journalTexts } from './journal.ts';
import { launchTexts } from './launches.ts';
import { lineTexts } from './lines.ts';
import { organisationTexts } from './organisation.ts';
import { proposalTexts } from './proposals.ts';
import { protectionTexts } from './protection.ts';
import { reportTexts } from './reports.ts';
import { reviewTexts } from './review.ts';
import { secretTexts } from './secrets.ts';
import type { Texts } from './text.ts';

export const otherTexts: Texts = {
  ...changeTexts,
  ...reviewTexts,
  ...launchTexts,
  ...digestTexts,
  ...decisionTexts,
  ...cardTexts,
  ...proposalTexts,
  ...protectionTexts,
  ...reportTexts,
  ...approvalTexts,
  ...deployTexts,
  ...secretTexts,
  ...jobTexts,
  ...authorshipTexts,
  ...lineTexts,
  ...cleanUpTexts,
  ...journalTexts,
  ...organisationTexts,
  ...agentTexts,
  ...backupTexts,
  ...importTexts,
};
