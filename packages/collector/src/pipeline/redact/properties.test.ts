import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { expandPlaceholders } from '../../../../../test/fixtures/redaction/load-cases.ts';
import { decode, leaksPart } from '../../../../../test/fixtures/redaction/score.ts';
import { spanWith, testRedactor } from '../../../../../test/fixtures/redaction/testing.ts';
import { passesLuhn } from './detect/numbers.ts';

const RUNS = { seed: 20261225, numRuns: 1500 };
const redactor = testRedactor();

const digits = (length) => fc.string({ unit: fc.constantFrom(...'0123456789'), minLength: length, maxLength: length });
const withLuhn = (start) => [...'0123456789'].map((last) => start + last).find(passesLuhn);
const generated = (kind) => fc.nat(9999).map((n) => expandPlaceholders(`{{gen:${kind}:${n}}}`));

const secret = fc.oneof(
  digits(8).map((rest) => `139${rest}`),
  digits(7).map((rest) => `+44 79${rest[0]}1 ${rest.slice(1)}`),
  digits(14).map((rest) => withLuhn(`4${rest}`)),
  digits(16).map((rest) => withLuhn(`62${rest}`)),
  digits(3).map((rest) => `11010519870312${rest}X`),
  digits(3).map((rest) => `412-55-9${rest}`),
  digits(4).map((rest) => `ann.lee${rest}@shop.example`),
  fc.nat(254).map((last) => `203.0.113.${last}`),
  ...['openai', 'github', 'aws', 'jwt', 'pem'].map(generated),
);

const escapeUnicode = (text, pattern) =>
  text.replace(pattern, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`);
const fullWidth = (text) => text.replace(/[\d@]/g, (char) => String.fromCharCode(char.charCodeAt(0) + 0xfee0));

const WRAPPERS = [
  (text) => JSON.stringify({ body: text }),
  (text) => JSON.stringify({ [text]: 1 }),
  (text) => JSON.stringify([{ role: 'system' }, { role: 'user', content: text }]),
  (text) => escapeUnicode(JSON.stringify([text]), /[^ -~]/g),
  (text) => `{"all":"${escapeUnicode(text, /[\s\S]/g)}"}`,
  (text) => `https://shop.example/?q=${encodeURIComponent(text)}&page=2`,
  (text) => `Error: ${text} (retrying)`,
  (text) => JSON.stringify({ cut: text, tail: 'lost' }).slice(0, -4),
];
const wrappers = fc.array(fc.constantFrom(...WRAPPERS), { maxLength: 3 });
const wrap = (text, layers) => layers.reduce((inner, layer) => layer(inner), text);
const edge = fc.constantFrom('', ' ', '\n', '\t', '是', '，', '"', "'", ' (', ') ', '😀', ', ');

test('no part of a planted value survives any encoding', async () => {
  await fc.assert(
    fc.property(secret, edge, edge, fc.boolean(), wrappers, (value, left, right, isWide, layers) => {
      const output = redactor.text(wrap(left + (isWide ? fullWidth(value) : value) + right, layers));
      expect(leaksPart(value, output, wrap('', layers))).toBe(false);
    }),
    RUNS,
  );
});

test('no part of a password survives under its key, whatever its characters', async () => {
  const password = fc.string({ unit: 'grapheme-ascii', maxLength: 12 }).map((middle) => `Zq8vK2x${middle}Wm4tR9y`);
  const forms = fc.constantFrom(
    (value) => JSON.stringify({ password: value }),
    (value) => `login?password=${encodeURIComponent(value)}&next=1`,
  );
  await fc.assert(
    fc.property(password, forms, wrappers, (value, form, layers) => {
      expect(decode(redactor.text(wrap(form(value), layers)))).not.toMatch(/Zq8vK2x|Wm4tR9y/);
    }),
    RUNS,
  );
});

test('no planted value survives in any place of a span', async () => {
  const places = fc.constantFrom(
    (text) => spanWith({}, { name: text, statusMessage: text }),
    (text) => spanWith({ [text]: [[{ [text]: text }]] }),
    (text) => spanWith({ 'user.id': text, 'gen_ai.tool.name': text, 'decision.memory.key': text }),
    (text) => spanWith({}, { events: [{ name: text, timeNs: 1n, attributes: { a: text } }] }),
    (text) =>
      spanWith({}, { origin: { resource: { a: text }, scopeName: text, scopeVersion: '', scopeAttributes: {} } }),
  );
  await fc.assert(
    fc.property(secret, wrappers, places, (value, layers, place) => {
      const stored = JSON.stringify(redactor.span(place(wrap(value, layers))), (_, item) =>
        typeof item === 'bigint' ? 0 : item,
      );
      expect(leaksPart(value, stored, `${wrap('', layers)} ${'1'.repeat(32)}`)).toBe(false);
    }),
    { ...RUNS, numRuns: 500 },
  );
});

const key = fc.oneof(
  fc.constantFrom('password', 'phone', 'name', 'value', 'cookie', 'user_id', 'role', '姓名'),
  fc.string(),
);
const { json } = fc.letrec((tie) => ({
  json: fc.oneof(
    { maxDepth: 4 },
    fc.oneof(
      secret,
      fc.string({ unit: 'binary' }),
      fc.constantFrom(13912345678, 5550134, 'Ann Lee', null, true),
      fc.integer(),
    ),
    fc.array(tie('json'), { maxLength: 3 }),
    fc.dictionary(key, tie('json'), { maxKeys: 4 }),
    tie('json').map((inner) => JSON.stringify(inner)),
  ),
}));

test('JSON stays JSON, its long integers keep their digits, and a second redaction changes nothing', async () => {
  await fc.assert(
    fc.property(json, fc.constantFrom(0, 2), digits(17), (value, indent, id) => {
      const output = redactor.text(`{"data":${JSON.stringify(value, null, indent)},"n":19${id}}`);
      expect(() => JSON.parse(output)).not.toThrow();
      expect(output.endsWith(`,"n":19${id}}`)).toBe(true);
      expect(redactor.text(output)).toBe(output);
    }),
    RUNS,
  );
});

test('a history gives the same result split into messages or read whole, whatever was seen before', async () => {
  const message = json.map((content) => ({
    role: 'user',
    content: [{ role: 'a' }, { role: 'b', content }].slice(content ? 1 : 0),
  }));
  await fc.assert(
    fc.property(fc.array(message, { minLength: 1, maxLength: 4 }), (messages) => {
      const text = JSON.stringify(messages);
      expect(` ${redactor.text(text)}`).toBe(testRedactor().text(` ${text}`));
    }),
    { ...RUNS, numRuns: 150 },
  );
});

test('text of any characters is never withheld', async () => {
  const piece = fc.constantFrom(
    ...'"\'\\%&#;:=>[]{}|,@\n 1'.split(''),
    'password',
    '地址',
    'u00',
    'value',
    '\ud800',
    '25',
    '://',
  );
  await fc.assert(
    fc.property(fc.string({ unit: piece, maxLength: 40, size: 'max' }), (text) => {
      expect(redactor.text(text)).not.toContain('[withheld]');
    }),
    { ...RUNS, numRuns: 5000 },
  );
});
