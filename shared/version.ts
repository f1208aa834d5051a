declare const TELAR_VERSION: string | undefined;

/** Filled in by the build. Code that runs from source has no version. */
export const version = typeof TELAR_VERSION === 'string' ? TELAR_VERSION : 'source';
