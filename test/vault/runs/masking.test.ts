import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { OtherSecretsMask } from '#cli/run/other-secrets.ts';
import { Finder } from '#shared/masking/finder.ts';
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
        const shown = masked(secrets, text, cuts, true);
        for (const form of forms) expect(shown).not.toContain(form);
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

test.each([
  ["Python's JSON", String.raw`p\"a'ss<w>&\u00f1/$1`],
  ["Go's JSON", String.raw`p\"a'ss\u003cw\u003e\u0026ñ/$1`],
  ["PHP's JSON", String.raw`p\"a'ss<w>&\u00f1\/$1`],
  [".NET's JSON", String.raw`p\u0022a\u0027ss\u003Cw\u003E\u0026\u00F1/$1`],
  ['JSON in JSON', String.raw`p\\\"a'ss<w>&ñ/$1`],
  ["Python's HTML", 'p&quot;a&#x27;ss&lt;w&gt;&amp;ñ/$1'],
  ["Go's HTML", 'p&#34;a&#39;ss&lt;w&gt;&amp;ñ/$1'],
  ["PHP's HTML", 'p&quot;a&#039;ss&lt;w&gt;&amp;&ntilde;/$1'],
  ["a shell's single quotes", String.raw`p"a'\''ss<w>&ñ/$1`],
  ["a shell's double quotes", String.raw`p\"a'ss<w>&ñ/\$1`],
  ['shlex.quote', `p"a'"'"'ss<w>&ñ/$1`],
  ['printf %q', String.raw`p\"a\'ss\<w\>\&ñ/\$1`],
  ['printf %q in the C locale', String.raw`p"a\'ss<w>&\303\261/$1`],
  ["Python's repr", String.raw`p"a\'ss<w>&ñ/$1`],
])('a value is masked as %s writes it', (_writer, printed) => {
  expect(masked({ A: `p"a'ss<w>&ñ/$1` }, bytes(printed))).toBe('[masked:A]');
});

const keyFile = {
  type: 'service_account',
  private_key: '-----BEGIN PRIVATE KEY-----\nMIIEvQIBADANBgkqhkiG9w0BAQEFAASC\n-----END PRIVATE KEY-----\n',
  client: { client_secret: 'open sesame' },
  token_uri: 'https://id.shop.test/token',
};

test.each([
  ['postgres://app:p%40ss-word@db.shop.test/shop', 'p@ss-word', 'db.shop.test'],
  ['Server=db.shop.test;User Id=app;Password=swordfish;', 'swordfish', 'Server=db.shop.test'],
  ['https://api.shop.test/v1?api_key=swordfish&page=first', 'swordfish', 'page=first'],
  [
    '[default]\nregion = eu-west-1\naws_secret_access_key = sword/fish',
    'sword/fish',
    '[default] region = eu-west-1',
  ],
  [JSON.stringify(keyFile), 'MIIEvQIBADANBgkqhkiG9w0BAQEFAASC', '-----BEGIN PRIVATE KEY-----'],
  [base64(JSON.stringify(keyFile)), 'open sesame', 'service_account'],
  [
    JSON.stringify(keyFile, null, 2),
    'open sesame',
    JSON.stringify({ ...keyFile, private_key: '', client: {} }, null, 2),
  ],
])('the secret part of %j is masked alone, and the rest is left', (value, part, harmless) => {
  expect(masked({ A: value }, `${part} ${harmless}`)).toBe(`[masked:A] ${harmless}`);
});

test('however output is split, a value that only the core knows is masked, and nothing else changes', async () => {
  const finder = new Finder([{ name: 'B', form: 'other-secret' }]);
  const piece = fc.constantFrom('other-secret', 'other-', '\n', 'x', '\xff');
  await fc.assert(
    fc.asyncProperty(fc.array(piece), fc.integer({ min: 1, max: 20 }), async (pieces, size) => {
      const text = pieces.join('');
      let shown = '';
      const mask = new OtherSecretsMask(
        async (output) => [...finder.stretches(output)],
        (output) => (shown += output),
      );
      for (let at = 0; at < text.length; at += size)
        await Promise.resolve(mask.push(text.slice(at, at + size)));
      await mask.end();
      expect(shown).toBe(text.replaceAll('other-secret', '[masked:B]'));
    }),
  );
});

test('stepping over text misses nothing that a plain search finds', async () => {
  const unit = fc.constantFrom(...'abc');
  const forms = fc.array(fc.string({ unit, minLength: 4, maxLength: 20, size: 'max' }), {
    minLength: 1,
    maxLength: 3,
  });
  await fc.assert(
    fc.property(forms, fc.string({ unit, maxLength: 30 }), fc.nat(20), (sought, noise, kept) => {
      const text = noise + sought[0].slice(0, kept);
      const begins = (at: number) =>
        sought.some((form) => text.startsWith(form, at) || form.startsWith(text.slice(at)));
      const finder = new Finder(sought.map((form) => ({ form, name: '' })));
      expect(finder.next(text, 0, true)?.start ?? -1).toBe([...text].findIndex((_, at) => begins(at)));
    }),
  );
});
