import { printParseErrorCode, type ParseError } from 'jsonc-parser';
import { say } from '#shared/messages/say.ts';
import type { Message } from '#shared/wording.ts';

const faults: Partial<Record<ReturnType<typeof printParseErrorCode>, Message>> = {
  CommaExpected: say('causes.signExpected', { sign: ',' }),
  ColonExpected: say('causes.signExpected', { sign: ':' }),
  CloseBraceExpected: say('causes.signExpected', { sign: '}' }),
  CloseBracketExpected: say('causes.signExpected', { sign: ']' }),
  PropertyNameExpected: say('causes.nameExpected'),
  ValueExpected: say('causes.valueExpected'),
  EndOfFileExpected: say('causes.endExpected'),
  UnexpectedEndOfString: say('causes.unclosed'),
  UnexpectedEndOfComment: say('causes.unclosed'),
};

/** What the parser found wrong in a user's JSON, without quoting any of it. */
export function jsonFault({ error }: ParseError): Message {
  return faults[printParseErrorCode(error)] ?? say('causes.unexpectedSign');
}
