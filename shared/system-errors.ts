import type { PlainKey } from './messages/say.ts';
import type { Wording } from './wording.ts';

/** By the start of an error's code, since SQLite adds to its codes, as in SQLITE_IOERR_WRITE. */
const kinds: [code: RegExp, key: PlainKey][] = [
  [/^ENOENT/, 'causes.missing'],
  [/^(EACCES|EPERM|SQLITE_(PERM|AUTH))/, 'causes.denied'],
  [/^(ENOSPC|EDQUOT|SQLITE_FULL)/, 'causes.full'],
  [/^EFBIG/, 'causes.tooLarge'],
  [/^(EROFS|SQLITE_READONLY)/, 'causes.readOnly'],
  [/^ENOTDIR/, 'causes.notAFolder'],
  [/^EISDIR/, 'causes.aFolder'],
  [/^(EEXIST|ENOTEMPTY)/, 'causes.exists'],
  [/^(ENAMETOOLONG|ELOOP)/, 'causes.badPath'],
  [/^(EBUSY|EADDRINUSE|SQLITE_(BUSY|LOCKED))/, 'causes.inUse'],
  [/^(EMFILE|ENFILE|ENOMEM|SQLITE_NOMEM)/, 'causes.exhausted'],
  [/^(EIO|SQLITE_IOERR)/, 'causes.diskFailed'],
  [/^SQLITE_CANTOPEN/, 'causes.unopenable'],
  [/^SQLITE_NOTADB/, 'causes.notADatabase'],
  [/^SQLITE_CORRUPT/, 'causes.corrupt'],
];

/** For a known kind of error of the system or of SQLite: a clause, with the code to look up and the path if it names one. */
export function wordingOfSystemError(thrown: unknown): Wording | undefined {
  const { code, path } = Object(thrown) as { code?: unknown; path?: unknown };
  if (typeof code !== 'string') return undefined;
  const key = kinds.find(([pattern]) => pattern.test(code))?.[1];
  const detail = typeof path === 'string' ? [code, path] : code;
  return key && { key: 'kernel.withDetail', values: { what: { key }, detail } };
}
