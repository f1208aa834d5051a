declare const TELAR_VERSION: string | undefined;
declare const TELAR_SOURCES: string | undefined;

/** Filled in by the build. Code that runs from source has no version. */
export const version = typeof TELAR_VERSION === 'string' ? TELAR_VERSION : 'source';

/** The version, with a digest of the sources that it was built from. */
export const build = typeof TELAR_SOURCES === 'string' ? `${version}+${TELAR_SOURCES}` : version;
