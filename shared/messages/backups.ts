export const backups = {
  notRedacted: '{{path}} could not be redacted, and may still hold it: {{cause}}.',
} as const;
