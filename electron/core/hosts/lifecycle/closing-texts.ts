import type { Translated } from '#core/identity/owner/language.ts';

/** What Telar writes on work that it closes when the agent stops. */
export const closingTexts: Translated<{
  noMessage: string;
  verification: string;
  passed: (check: { rule: string; command: string }) => string;
}> = {
  en: {
    noMessage: 'The agent stopped, and its host did not pass on its last message.',
    verification: "Telar closed this when the agent stopped. The result is the agent's last message.",
    passed: ({ rule, command }) => `The check of ${rule} passed: \`${command}\`.`,
  },
  es: {
    noMessage: 'El agente se detuvo, y su host no transmitió su último mensaje.',
    verification: 'Telar lo cerró cuando el agente se detuvo. El resultado es el último mensaje del agente.',
    passed: ({ rule, command }) => `La comprobación de ${rule} pasó: \`${command}\`.`,
  },
};
