export const server = {
  requestTooLarge: 'The request is larger than {{limit}}.',
  tooMuchArriving: { text: 'More than {{limit}} of requests are arriving at once.', advice: 'Try again.' },
  notJson: 'The body is not valid JSON{{value}}.',
  tooDeep: 'The body is nested more than {{nesting}} deep.',
  tooManyValues: 'The body has more than {{limit}} values.',
  needsBearer: '{{path}} needs a bearer.',
  noSuchRoute: 'There is no {{method}} {{path}}.',
  foreignOrigin: 'The Host or Origin of this request is foreign.',
  badHome: {
    text: '{{home}} cannot be the data folder: {{cause}}.',
    advice: 'Point TELAR_HOME at a folder of your own.',
  },
  portTaken: 'Port {{port}} cannot be used: {{cause}}.',
  process: ' (process {{pid}})',
  alreadyServed: 'A core{{process}} already serves {{home}}.',
  coreInterrupted: {
    text: 'The core stopped before it answered.',
    advice: 'See whether your change arrived, and try again if it did not.',
  },
  keepsCrashing: { text: 'The core keeps crashing.', advice: 'Run `telar serve` in a terminal to see why.' },
} as const;
