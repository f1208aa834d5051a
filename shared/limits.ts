const KiB = 1024;
const MiB = 1024 * KiB;

/** Input past one of these is refused as `too_large`. docs/api.md lists them. */
export const limits = {
  requestBytes: 8 * MiB,
  textBytes: 256 * KiB,
  importBytes: 256 * MiB,
  importLineBytes: 8 * MiB,
  reportCharacters: 64 * MiB,
  documentBytes: MiB,
  lineCharacters: 4000,
  listEntries: 500,
  searchWords: 32,
  pageItems: 500,
} as const;

export const shortestPin = 6;
