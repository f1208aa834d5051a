export const harvest = {
  notADocument: {
    text: '{{path}} is not named as a document is.',
    advice: 'Rules are read from .md, .mdc, .mdx, .markdown, .txt and .cursorrules files.',
  },
  notProposed: '{{id}} is {{status}}, not proposed. Nothing was changed.',
  notAsShown: '{{rule}} is not as it was shown. Nothing was changed.',
  hasAdditions: '{{rule}} has more than its document said: {{additions}}. Nothing was changed.',
  andMore: ' and {{count}} more',
  unverified: 'A rule needs a verification, and there is none on {{named}}{{more}}. Nothing was changed.',
  noDocuments: 'There is no Markdown or text document there.',
  noStatements: 'No statement there says what must or must not be done.',
  badGlobs: '{{name}} has globs that a rule cannot have. They were left out.',
} as const;
