import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { StreamMask } from '#shared/masking/stream-mask.ts';

const bytes = (text: string) => Buffer.from(text).toString('latin1');
const base64 = (text: string) => Buffer.from(text).toString('base64');

function masked(secrets: Record<string, string>, text: string, cuts: number[] = [], pauses = false) {
  const mask = new StreamMask(secrets);
  const edges = [0, ...cuts.map((cut) => cut % (text.length + 1)).toSorted((a, b) => a - b), text.length];
  const shown = edges
    .slice(1)
    .map((edge, index) => mask.push(text.slice(edges[index], edge)) + (pauses ? mask.release() : ''));
  return shown.join('') + mask.end();
}

const encodings = [
  (value: string) => value,
  base64,
  (value: string) => Buffer.from(value).toString('base64url'),
  encodeURIComponent,
  (value: string) => new URLSearchParams({ v: value }).toString().slice(2),
  (value: string) => JSON.stringify(value).slice(1, -1),
];

test('however output is split, no form of a value is found in it', async () => {
  // A small alphabet makes values overlap and repeat.
  const unit = fc.constantFrom(...'ab9$/+ "\nñ🔑');
  const value = fc.string({ unit, minLength: 6, maxLength: 80 });
  const piece = fc.record({
    noise: fc.string({ unit }),
    which: fc.nat(),
    encode: fc.constantFrom(...encodings),
  });
  await fc.assert(
    fc.property(
      fc.array(value, { minLength: 1, maxLength: 4 }),
      fc.array(piece, { minLength: 1 }),
      fc.array(fc.nat()),
      (values, pieces, cuts) => {
        const secrets = Object.fromEntries(values.map((each, index) => [`S${index}`, each]));
        const forms = pieces.map(({ which, encode }) => bytes(encode(values[which % values.length])));
        const text = pieces.map(({ noise }, index) => bytes(noise) + forms[index]).join('');
        expect(masked(secrets, text, cuts)).toBe(masked(secrets, text));
        for (const form of forms) expect(masked(secrets, text, cuts, true)).not.toContain(form);
      },
    ),
    { numRuns: 300 },
  );
});

test('other bytes pass as they are, whether or not they are text', async () => {
  await fc.assert(
    fc.property(fc.uint8Array({ maxLength: 300 }), fc.array(fc.nat()), fc.boolean(), (data, cuts, pauses) => {
      const text = `k9$${Buffer.from(data).toString('latin1')}k9$w`;
      expect(masked({ A: 'k9$w:+q/7z' }, text, cuts, pauses)).toBe(text);
    }),
  );
});

test.each(['', 'a:', 'me:x', 'user:'])('a value is masked in base64 behind "%s"', (prefix) => {
  const shown = masked({ A: 'a-long-secret-value' }, base64(`${prefix}a-long-secret-value\n`));
  expect(shown.split('[masked:A]')).toEqual([
    expect.stringMatching(/^.{0,7}$/),
    expect.stringMatching(/^.{0,4}$/),
  ]);
});

test('a value of many lines is masked behind a prefix, and in wrapped base64', () => {
  const lines = [
    'MIIEvQIBADANBgkqhkiG9w0BAQEFAASCBKcwggSjAgEAAoIBAQC7',
    'VJTUt9Us8cKjMzEfYyjiWA4R4/M2bS1GB4t7NXp98C3SC6dVMvDu',
  ];
  const key = ['-----BEGIN KEY-----', ...lines, '-----END KEY-----'].join('\n');
  expect(masked({ KEY: key }, key)).toBe('[masked:KEY]');
  expect(masked({ KEY: key }, `log: ${lines[0]}\r\nlog: ${lines[1]}`)).toBe(
    'log: [masked:KEY]\r\nlog: [masked:KEY]',
  );
  expect(masked({ KEY: key }, base64(key).replaceAll(/.{76}/g, '$&\n'))).toMatch(
    /^(\[masked:KEY\]\n)+\[masked:KEY\].{0,3}$/,
  );
});

test('a prompt is not held back, even one that ends as a value starts', () => {
  const mask = new StreamMask({ A: 'yes-this-is-it' });
  expect(mask.push('Password: ')).toBe('Password: ');
  expect(mask.push('Go on? y') + mask.release()).toBe('Go on? y');
  expect(mask.push('es-this') + mask.release()).toBe('');
  expect(mask.push('-is-it.')).toBe('[masked:A].');
});
