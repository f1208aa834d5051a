export const plans = {
  isDraft: {
    text: '{{work}} is a draft plan, which only its approval frees.',
    advice: 'Read it, and approve it.',
  },
  needsApproval: 'Read the plan, edit it and approve it.',
  drafted: 'Its parts are a draft.',
  noParts: '{{work}} has no parts, so it is no plan.',
  changedSinceShown: { text: 'The plan {{work}} has changed since you saw it.', advice: 'Read it again.' },
  approved: 'Approved the plan as it stood. Parts: {{count}}.',
  titleOrId: 'Give either the title of a new parent, or the id of one that exists.',
  split: 'Split into parts.',
  redrafted: 'The plan was drafted again.',
} as const;
