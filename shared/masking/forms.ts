import { escapedForms } from './escapes.ts';
import { secretPartsOf, shortestPiece } from './parts.ts';
import { isPlainSetting } from './plain-settings.ts';

const encoder = new TextEncoder();

/** The columns at which `openssl` and `base64` break their lines. */
const base64Columns = [64, 76];

/** The UTF-8 of a text, one character a byte: how a stream of any bytes is searched without decoding it. */
export function asBytes(text: string): string {
  return text.replaceAll(/[^\0-~]/gu, (character) => String.fromCharCode(...encoder.encode(character)));
}

/**
 * The ways in which programs print a value, or a secret part of it, without meaning to hide it. A key file has tens of
 * thousands, so they are worked out as they are taken.
 */
export function* formsOf(value: string, shortest: number): Generator<string> {
  const given = new Set<string>();
  for (const text of new Set([value, value.trim(), ...secretPartsOf(value)])) {
    if (text.length < shortest) continue;
    for (const form of spellingsOf(text)) {
      if (form.length < shortest || given.has(form)) continue;
      given.add(form);
      yield form;
    }
  }
}

function* spellingsOf(text: string): Generator<string> {
  yield text;
  yield text.replaceAll(/\r?\n/g, '\r\n');
  yield* escapedForms(text);
  if (!/^[\w.-]*$/.test(text)) yield* percentForms(text.toWellFormed());
  yield* base64Forms(asBytes(text));
}

/** What is masked of a stored value: nothing, if it is a plain setting. */
export function maskedFormsOf(name: string, value: string, shortest: number): Iterable<string> {
  return isPlainSetting(name, value) ? [] : formsOf(value, shortest);
}

/** Encoders disagree on which punctuation to escape, on the space, and on the case of the digits. */
function* percentForms(value: string): Generator<string> {
  const escape = (text: string, characters: RegExp): string =>
    text.replaceAll(characters, (character) => `%${character.charCodeAt(0).toString(16).toUpperCase()}`);
  const component = encodeURIComponent(value);
  const strict = escape(component, /[!'()*]/g);
  const encoded = [
    component,
    strict,
    strict.replaceAll('%2F', '/'),
    escape(component, /[!'()~]/g),
    encodeURI(value),
  ];
  for (const form of new Set(encoded.flatMap((each) => [each, each.replaceAll('%20', '+')]))) {
    yield form;
    yield form.replaceAll(/%../g, (escaped) => escaped.toLowerCase());
  }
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
