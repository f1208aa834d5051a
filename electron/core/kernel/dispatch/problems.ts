import type { z } from 'zod';
import { say } from '#shared/messages/say.ts';
import type { Message } from '#shared/wording.ts';

const longestProblem = 300;

/** What is wrong with a value, in the schema's words and with the key that has them. */
export function problemOf(issue: z.core.$ZodIssue): Message {
  const problem = issue.message.slice(0, longestProblem);
  const reading = readingsOf(issue).find(({ text }) => text === problem);
  if (reading !== undefined) return reading;
  const wrongType =
    issue.code === 'invalid_type' && say('validation.wrongType', { expected: issue.expected });
  return wrongType && problem.startsWith(wrongType.text) ? wrongType : say('validation.other', { problem });
}

/** Only an issue of a refinement can carry its message. Others have zod's, or one that their schema chose. */
function readingsOf(issue: z.core.$ZodIssue): Message[] {
  const required = say('validation.required');
  switch (issue.code) {
    case 'custom':
      return issue.params?.said ? [issue.params.said as Message] : [];
    case 'too_big': {
      const limit = Number(issue.maximum);
      return (['tooLong', 'tooMany', 'tooHigh'] as const).map((key) => say(`validation.${key}`, { limit }));
    }
    case 'too_small': {
      const limit = Number(issue.minimum);
      const keys = ['tooShort', 'tooFew', 'tooLow', 'notAbove'] as const;
      return [say('validation.empty'), ...keys.map((key) => say(`validation.${key}`, { limit }))];
    }
    case 'invalid_type':
      return [required, say('validation.notWhole'), say('validation.notNumber')];
    case 'invalid_value':
      return [
        required,
        say('validation.notAnOption', {
          options: issue.values.map((each) => JSON.stringify(each)).join('|'),
        }),
      ];
    case 'invalid_union':
      return [required, say('validation.date')];
    case 'invalid_format':
      return (['printable', 'reportName', 'secretName', 'plainName'] as const).map((key) =>
        say(`validation.${key}`),
      );
    case 'unrecognized_keys':
      return issue.keys.slice(0, 1).map((name) => say('validation.unknownField', { name }));
    default:
      return [];
  }
}
