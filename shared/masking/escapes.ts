type Escaper = (text: string) => string;

const hex = (code: number, digits: number): string => code.toString(16).padStart(digits, '0');
const codeOf = (character: string): number => character.codePointAt(0) ?? 0;

function replacing(characters: RegExp, spell: (character: string) => string): Escaper {
  return (text) => text.replaceAll(characters, spell);
}

const unchanged: Escaper = (text) => text;
const backslashing = (characters: RegExp): Escaper => replacing(characters, (character) => `\\${character}`);
const controls: Escaper = (text) =>
  text.replaceAll('\n', '\\n').replaceAll('\r', '\\r').replaceAll('\t', '\\t');

/** Every way of taking one escaper from each step, in order. */
function combined(...steps: Escaper[][]): (text: string) => string[] {
  return (text) =>
    steps.reduce(
      (forms, step) => [...new Set(forms.flatMap((form) => step.map((escape) => escape(form))))],
      [text],
    );
}

const json: Escaper = (text) => JSON.stringify(text).slice(1, -1);
const unicodeEscape = (character: string): string => `\\u${hex(character.charCodeAt(0), 4)}`;

/** Python and PHP escape what is not ASCII, PHP the slash, Go and Gson what HTML minds. JSON may be logged as JSON. */
const jsonForms = combined(
  [json],
  [unchanged, replacing(/[^ -~]/g, unicodeEscape)],
  [unchanged, backslashing(/\//g), replacing(/[<>&]/g, unicodeEscape), replacing(/[<>&=']/g, unicodeEscape)],
  [unchanged, json],
);

const dotNetJson: Escaper = (text) =>
  text.replaceAll(/[^]/g, (character) =>
    /["&'+<>`]|[^\0-~]/.test(character) ? `\\u${hex(codeOf(character), 4).toUpperCase()}` : json(character),
  );

/** The names that HTML gives to the characters from U+00A0 to U+00FF. */
const latinEntities =
  `nbsp iexcl cent pound curren yen brvbar sect uml copy ordf laquo not shy reg macr deg plusmn sup2
  sup3 acute micro para middot cedil sup1 ordm raquo frac14 frac12 frac34 iquest Agrave Aacute Acirc Atilde Auml Aring
  AElig Ccedil Egrave Eacute Ecirc Euml Igrave Iacute Icirc Iuml ETH Ntilde Ograve Oacute Ocirc Otilde Ouml times Oslash
  Ugrave Uacute Ucirc Uuml Yacute THORN szlig agrave aacute acirc atilde auml aring aelig ccedil egrave eacute ecirc euml
  igrave iacute icirc iuml eth ntilde ograve oacute ocirc otilde ouml divide oslash ugrave uacute ucirc uuml yacute thorn
  yuml`.split(/\s+/);

const spelling = (character: string, ...entities: string[]): Escaper[] =>
  [character, ...entities].map((entity) => (text) => text.replaceAll(character, entity));

const htmlForms = combined(
  [(text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;')],
  spelling('"', '&quot;', '&#34;'),
  spelling("'", '&#39;', '&#039;', '&#x27;', '&apos;'),
  [
    unchanged,
    replacing(/[^\0-~]/gu, (character) => `&#${codeOf(character)};`),
    replacing(/[^\0-~]/gu, (character) => `&#x${hex(codeOf(character), 2).toUpperCase()};`),
    replacing(/[\u00a0-\u00ff]/g, (character) => `&${latinEntities[codeOf(character) - 0xa0]};`),
  ],
);

const numericHtml = replacing(/[&<>"']/g, (character) => `&#${codeOf(character)};`);

const encoder = new TextEncoder();
const bytewise = (spell: (byte: number) => string): Escaper =>
  replacing(/[^\0-~]/gu, (character) => Array.from(encoder.encode(character), spell).join(''));

/** A literal with backslashes: Python's repr, Node's inspect, and a shell's $'…', which `set -x` may print. */
const literalForms = combined(
  [backslashing(/\\/g), backslashing(/[\\']/g), backslashing(/[\\"]/g)],
  [controls],
  [unchanged, bytewise((byte) => `\\${byte.toString(8)}`), bytewise((byte) => `\\x${hex(byte, 2)}`)],
);

/** A shell's two kinds of quotes and its `printf %q`; then SQL and CSV, which double a quote. */
const quotings: Escaper[] = [
  ...spelling("'", "'\\''", `'"'"'`, "''"),
  ...spelling('"', '""'),
  backslashing(/["$`\\]/g),
  backslashing(/[ !"$&'()*,;<>?[\\\]^`{|}]|^[#~]/g),
  backslashing(/[ !"#$&'()*;<>?[\\\]^`{|}~]/g),
  backslashing(/[^\w\-.,:+/@\n]/gu),
];

/** Every spelling of a longer text would take seconds. It is a file, whose lines and fields are spelled out alone. */
const longestSpelledOut = 16_384;

/** How a text is written inside JSON, HTML, a shell command or a program's string. */
export function escapedForms(text: string): string[] {
  if (/^[\w.-]*$/.test(text)) return [];
  if (text.length > longestSpelledOut) return [json(text)];
  return [
    ...jsonForms(text),
    ...htmlForms(text),
    ...literalForms(text),
    ...[dotNetJson, numericHtml, ...quotings].map((escape) => escape(text)),
  ];
}
