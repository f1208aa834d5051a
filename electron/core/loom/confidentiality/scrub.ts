import { idsIn } from './confidential.ts';

/** The fields by which an item of a list says what it is about. */
const subjects = ['id', 'from', 'to', 'work', 'node', 'nodes', 'rule', 'destination'];

interface Explained {
  code?: string;
  message: string;
  hint?: string;
}

/** Takes out of a reply the items that are about hidden nodes, and the causes that name one. */
export function scrub(value: unknown, hidden: Set<string>): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (isReceipt(value)) {
    const { message } = withoutCause(value, hidden);
    return { ...value, message, reasons: scrub(value.reasons, hidden) };
  }
  if (isExplained(value)) return withoutCause(value, hidden);
  if (Array.isArray(value)) {
    return value
      .filter((item) => isExplained(item) || !isAbout(item, hidden))
      .map((item) => scrub(item, hidden));
  }
  return Object.fromEntries(Object.entries(value).map(([field, each]) => [field, scrub(each, hidden)]));
}

/** A refusal stays a refusal. Unread rules are delivered in theirs, and a rule may mention any id. */
export function withoutCause<Reason extends Explained>(reason: Reason, hidden: Set<string>): Reason {
  const { code, message, hint } = reason;
  if (code === 'rules_unread' || !idsIn(`${message} ${hint}`).some((id) => hidden.has(id))) return reason;
  return {
    code,
    message: 'The cause is a confidential card, and this session has no clearance.',
    hint: hint && 'telar work ready',
  } as Reason;
}

function isExplained(value: unknown): value is Explained {
  return typeof (value as Partial<Explained> | null)?.message === 'string';
}

/** That of a proposal, which keeps its id and status whatever its cause. */
function isReceipt(value: object): value is Explained & { reasons: unknown } {
  return isExplained(value) && 'reasons' in value;
}

function isAbout(value: unknown, hidden: Set<string>): boolean {
  if (typeof value !== 'object' || value === null) return typeof value === 'string' && hidden.has(value);
  if (Array.isArray(value)) return value.some((each) => isAbout(each, hidden));
  return subjects.some((field) => isAbout((value as Record<string, unknown>)[field], hidden));
}
