export const autopilot = {
  notApproved: { text: 'You have not approved the plan {{work}}.', advice: 'Read it, and approve it.' },
  unapproved: {
    text: 'These are new or have changed since you approved the plan: {{parts}}.',
    advice: 'Read them, and approve it again.',
  },
  alreadyRunning: '{{id}} is running {{work}} already.',
  outOfTime: 'Its limit of {{minutes}} minutes is met.',
  outOfTokens: 'Its limit of {{tokens}} tokens is met.',
  outOfMoney: 'Its limit of {{usd}} dollars is met.',
  unpriced:
    'The model {{model}} has no price, so a limit in dollars cannot be kept. Give it a price, or set a limit in tokens.',
  waitsForYou: 'These wait for you: {{parts}}.',
  notReady: 'These are not ready, or another agent has them: {{parts}}.',
  keepsFailing: 'It went wrong {{times}} times. Say what to do differently, or cancel it.',
  didNotJoin: 'It could not join {{branch}}. {{cause}}',
  allJoined: 'All its parts are done, and on the branch {{branch}}.',
} as const;
