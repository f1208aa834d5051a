export { spanishFindings as es } from '#shared/messages/findings.ts';
