export const kernel = {
  relativePath: { text: '"{{path}}" is not an absolute path.', advice: 'Give the whole path.' },
  nothingAt: { text: 'There is nothing at {{path}}.', advice: 'Check the path.' },
  notAFile: { text: '{{path}} is neither a file nor a folder.', advice: 'Save it to a file first.' },
  noSuchOperation: 'There is no operation "{{operation}}".',
  unknownCaller: '{{operation}} needs to know who is calling.',
  forAgents: '{{operation}} is for agents.',
  forTheOwner: 'Only the owner may call {{operation}}.',
  stopping: { text: 'The core is stopping.', advice: 'Try again.' },
  tooManyWaiting: {
    text: '{{waiting}} callers are already waiting or listening.',
    advice: 'Try again shortly.',
  },
  keyReused: 'This Idempotency-Key or callId was already used for a different request.',
  interrupted: { text: 'The call was interrupted.', advice: 'Run it again: it goes on where it stopped.' },
  noEntryYet: 'The journal has no entry {{seq}} yet.',
  entryRemoved: 'Entry {{seq}} was removed from the journal.',
} as const;
