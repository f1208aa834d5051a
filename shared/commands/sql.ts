const noise =
  /--.*|\/\*[^]*?(?:\*\/|$)|'(?:\\.|[^'\\])*'?|"[^"]*"?|`[^`]*`?|(?<!\bdo\s{1,9})(?<tag>\$\w{0,30}\$)(?!\s*;)[^]*?(?:\k<tag>|$)/gi;
/** A client's own commands, such as `\c shop` and `.mode csv`, end with their line. */
const endings = /;|^[ \t]*(?:go[ \t]*$|[\\.].*)|\b(?:do\s{1,9}\$\w*\$\s*)?begin\b/im;

function withoutBrackets(statement: string): string {
  let depth = 0;
  return statement.replaceAll(/[()]|[^()]+/g, (part) => {
    if (part === '(') return depth++ === 0 ? ' (' : '';
    if (part === ')' && depth > 0) return --depth === 0 ? ') ' : '';
    return depth === 0 ? part : '';
  });
}

/** In lower case and single spaces, with no comments, `x` for whatever was quoted, and nothing inside brackets. */
export function statementsIn(sql: string): string[] {
  return sql
    .replaceAll(noise, (found) => (/^[-/]/.test(found) ? ' ' : 'x'))
    .split(endings)
    .map((statement) => withoutBrackets(statement).replaceAll(/\s+/g, ' ').trim().toLowerCase());
}

/** The files that a client is told to run: `\i` in psql, `.read` in sqlite3, `source` in mysql, or the shell's `cat`. */
export function filesIncludedBy(sql: string): string[] {
  const includes = sql.matchAll(
    /(?:^|[;(])[ \t]{0,9}(?:\\ir?|\\include|\.read|source|cat) +["']?([^\s;"')]+)/gim,
  );
  return [...includes].slice(0, 50).map(([, file = '']) => file);
}
