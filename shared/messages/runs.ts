export const runs = {
  noSuchJob: 'There is no job {{id}}.',
  everyNeedsWork: '--every says how often a job is due, so it needs --work TITLE.',
  stepWithWork: '--work starts new work each time, so no --step of it could be replayed.',
  overlap: 'The session {{session}} was running another job, {{held}}, and holds one claim at a time.',
  noSuchRun: 'No command is running under that id.',
  alreadyEnded: 'The end of that command is already recorded.',
  stepNeedsWork: 'A step is recorded on work, and you hold none.',
  stepUnknown:
    'The outcome of step "{{step}}" is unknown: {{session}} began it at {{startedAt, moment}}, it was last heard from at {{renewedAt, moment}}, and it has not ended. It was not run again.',
  stepWasOther: 'Step "{{step}}" of {{work}} was another command: {{command}}',
} as const;
