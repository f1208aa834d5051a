import { wordingOfSystemError } from './system-errors.ts';
import type { Topic } from './topics.ts';
import { wordingOf, type Message, type Said, type Wording } from './wording.ts';

export const guardReasons = [
  'no_work',
  'no_resource',
  'no_procedure',
  'rules_unread',
  'outside_authority',
  'path_taken',
  'approval_required',
  'budget_spent',
  'paused',
] as const;
export type GuardReason = (typeof guardReasons)[number];

const statuses = {
  invalid: 400,
  unauthenticated: 401,
  forbidden: 403,
  vault_locked: 403,
  ...(Object.fromEntries(guardReasons.map((reason) => [reason, 403])) as Record<GuardReason, 403>),
  not_found: 404,
  conflict: 409,
  already_claimed: 409,
  not_ready: 409,
  lease_lost: 409,
  cycle: 409,
  too_large: 413,
  rate_limited: 429,
  internal: 500,
  unreachable: 503,
} as const;

export type ErrorCode = keyof typeof statuses;
export type ErrorStatus = (typeof statuses)[ErrorCode];
export const errorCodes = Object.keys(statuses) as ErrorCode[];

export interface Failure {
  code: ErrorCode;
  message: string;
  /** The way out. Agents follow hints, so one never suggests a destructive command. */
  hint?: string;
  /** The message's key and values. An agent is not sent them. */
  wording?: Wording;
}

/** What the journal keeps of a refusal. The first reason gives the entry its outcome. */
export interface Refusal {
  /** The command, file or address. */
  tried?: string;
  reasons: [Failure, ...Failure[]];
}

/** `topics` are those that the reply was read from. An agent is not told them. */
export type Outcome<Reply = unknown> =
  | { ok: true; reply: Reply; topics?: Topic[] }
  | { ok: false; error: Failure };

export class TelarError extends Error {
  readonly code: ErrorCode;
  readonly hint: string | undefined;
  readonly wording: Wording | undefined;

  /** `hint` is for agents and the command line, and by default the message's advice. The window never shows it. */
  constructor(code: ErrorCode, { text, advice, wording }: Message, hint?: string) {
    super(text);
    this.name = 'TelarError';
    this.code = code;
    this.hint = hint ?? advice;
    this.wording = wording;
  }

  static from({ code, message, hint, wording }: Failure): TelarError {
    return wording
      ? new TelarError(code, { text: message, wording }, hint)
      : new PlainError(code, message, hint);
  }
}

/** One that no window shows, and so has no key. The linter keeps it out of the core. */
export class PlainError extends TelarError {
  override readonly wording = undefined;

  constructor(code: ErrorCode, text: string, hint?: string) {
    super(code, { text, wording: { key: 'kernel.quoted', values: { text } } }, hint);
  }
}

/** The guard's refusal, for a caller that can only be answered with an error. */
export class RefusedError extends TelarError {
  readonly refusal: Refusal;

  constructor(refusal: Refusal) {
    const [{ code, hint }] = refusal.reasons;
    const text = refusal.reasons.map(({ message }) => message).join('\n\n');
    const parts = refusal.reasons.map(({ message, wording }) => wording ?? message);
    super(code, { text, wording: { key: 'kernel.paragraphs', values: { parts } } }, hint);
    this.refusal = refusal;
  }
}

export function httpStatus(code: ErrorCode): ErrorStatus {
  return statuses[code];
}

export function messageOf(thrown: unknown): string {
  return thrown instanceof Error ? thrown.message : String(thrown);
}

/** A clause for the message of whoever catches it, who knows what was being done. */
export class Cause extends Error {
  readonly wording: Wording;

  constructor({ text, wording }: Message) {
    super(text);
    this.wording = wording;
  }
}

/** For a message that quotes another. Only an error of no known kind stays in its own words. */
export function causeOf(thrown: unknown): Said {
  const isOwn = thrown instanceof TelarError || thrown instanceof Cause;
  const wording = isOwn ? thrown.wording : wordingOfSystemError(thrown);
  return wording ? { text: messageOf(thrown), wording } : messageOf(thrown);
}

export function toFailure(thrown: unknown): Failure {
  if (!(thrown instanceof TelarError)) {
    const cause = wordingOf(causeOf(thrown));
    const wording = cause && { key: 'kernel.unexpected', values: { cause } };
    return { code: 'internal', message: messageOf(thrown), ...(wording && { wording }) };
  }
  const { code, message, hint, wording } = thrown;
  return { code, message, ...(hint !== undefined && { hint }), ...(wording && { wording }) };
}

export function unwrap<Reply>(outcome: Outcome<Reply>): Reply {
  if (outcome.ok) return outcome.reply;
  throw TelarError.from(outcome.error);
}
