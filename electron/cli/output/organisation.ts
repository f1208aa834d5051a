import { indent, lines, type Texts } from './text.ts';

export const organisationTexts: Texts = {
  'contract.get'({ status, profiles, problem, accepted = '', file = '', digest }) {
    const inForce = `In force: ${profiles.join(', ') || 'no profiles'}.`;
    if (status === 'none')
      return 'This project has no telar.json. To begin one: telar contract starter > telar.json';
    if (status !== 'changed') return lines(problem, inForce);
    const missingFrom = (text: string, other: string, mark: string): string[] => {
      const kept = new Set(other.split('\n'));
      return text
        .split('\n')
        .flatMap((line, index) => (line === '' || kept.has(line) ? [] : `${mark} ${index + 1}: ${line}`));
    };
    const changes = lines(...missingFrom(accepted, file, '-'), ...missingFrom(file, accepted, '+'));
    return lines(
      `telar.json has changed. ${inForce}`,
      indent(changes),
      `The owner accepts it with: telar contract accept ${digest} --owner`,
    );
  },
  'contract.accept': ({ profiles }) => `In force: ${profiles.join(', ') || 'no profiles'}.`,
  'contract.starter': ({ text }) => text,
};
