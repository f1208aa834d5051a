const encoder = new TextEncoder();

/** A piece of a longer value is worth masking alone from this length on. */
const shortestPiece = 8;
/** The columns at which `openssl` and `base64` break their lines. */
const base64Columns = [64, 76];

/** The UTF-8 of a text, one character a byte: how a stream of any bytes is searched without decoding it. */
export function asBytes(text: string): string {
  return Array.from(encoder.encode(text), (byte) => String.fromCharCode(byte)).join('');
}

/** The ways in which programs print a value without meaning to hide it. */
export function formsOf(value: string, shortest: number): string[] {
  if (value.length < shortest) return [];
  const forms = [
    value,
    value.trim(),
    value.replaceAll(/\r?\n/g, '\r\n'),
    JSON.stringify(value).slice(1, -1),
    ...linesOf(value),
    ...percentForms(value.toWellFormed()),
    ...base64Forms(asBytes(value)),
  ];
  return [...new Set(forms)].filter((form) => form.length >= shortest);
}

/** A log may put a prefix before each line. The armour of a PEM key is no secret. */
function linesOf(value: string): string[] {
  return value
    .split('\n')
    .map((line) => line.trim())
    .filter((line) => line.length >= shortestPiece && !/^-----.*-----$/.test(line));
}

/** Encoders disagree on which punctuation to escape, on the space, and on the case of the digits. */
function percentForms(value: string): string[] {
  const escape = (text: string, characters: RegExp): string =>
    text.replaceAll(characters, (character) => `%${character.charCodeAt(0).toString(16).toUpperCase()}`);
  const component = encodeURIComponent(value);
  const strict = escape(component, /[!'()*]/g);
  return [component, strict, strict.replaceAll('%2F', '/'), escape(component, /[!'()~]/g), encodeURI(value)]
    .flatMap((form) => [form, form.replaceAll('%20', '+')])
    .flatMap((form) => [form, form.replaceAll(/%../g, (escaped) => escaped.toLowerCase())]);
}

/** Inside a longer text, as in a Basic header, a value may start at any of the three bytes of a group. */
function base64Forms(bytes: string): string[] {
  const whole = btoa(bytes);
  const [aligned = '', ...shifted] = [0, 1, 2].map((offset) =>
    // The characters at either end also hold bits of the neighbours.
    btoa('\0'.repeat(offset) + bytes).slice(
      Math.ceil((offset * 4) / 3),
      Math.floor(((offset + bytes.length) * 4) / 3),
    ),
  );
  const lines = base64Columns
    .flatMap((columns) => aligned.match(new RegExp(`.{1,${columns}}`, 'g')) ?? [])
    .filter((line) => line.length >= shortestPiece);
  return [whole, whole.replace(/=+$/, ''), aligned, ...shifted, ...lines].flatMap((form) => [
    form,
    form.replaceAll('+', '-').replaceAll('/', '_'),
  ]);
}
