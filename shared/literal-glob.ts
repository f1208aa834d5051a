/** A file may be named `[id].ts`, and must not be taken for a pattern. */
export const literalGlob = (path: string): string => path.replaceAll(/[*?[\]{}()!]/g, '\\$&');
