const KiB = 1024;
const MiB = 1024 * KiB;

/** What goes past one of these is refused, as `too_large` or `rate_limited`. docs/api.md lists them. */
export const limits = {
  requestBytes: 8 * MiB,
  arrivingBytes: 32 * MiB,
  nesting: 64,
  values: 100_000,
  /** Event streams and waits for the owner, together. */
  waiting: 256,
  connections: 1024,
  textBytes: 256 * KiB,
  importBytes: 256 * MiB,
  importLineBytes: 8 * MiB,
  reportCharacters: 64 * MiB,
  documentBytes: MiB,
  lineCharacters: 4000,
  listEntries: 500,
  /** The entries in `after` of all the parts of one plan. */
  planOrderings: 10_000,
  searchWords: 32,
  digestItems: 10_000,
  pageItems: 500,
  envFileBytes: MiB,
  envFileLines: 10_000,
  /** Those that run or wait. */
  liveLaunches: 64,
  /** Of a working tree, less what git ignores. */
  watchedFiles: 300_000,
  watchedBytes: 4096 * MiB,
  /** A larger file is named in a snapshot, and not stored. */
  storedFileBytes: 25 * MiB,
  /** The lines of a larger file get no authors. */
  tracedFileBytes: 2 * MiB,
  tracedFileLines: 50_000,
} as const;

export const shortestPin = 6;
export const mostShares = 16;

/** A shorter value, such as `true` or `3000`, turns up by chance, and masking it would spoil ordinary text. */
export const shortestMasked = { inOutput: 4, inLoom: 6 } as const;

/** How much of the end of each stream a step or a job keeps, in bytes. */
export const outputKept = 16 * KiB;
