import { expect, test } from 'vitest';
import { JsonNumber, parseJson, repeatsKey } from './parse-json.ts';

test('keeps numbers as they were written, and any key', () => {
  expect(Object.entries(parseJson('{"id":7234567890123456789,"__proto__":[1.50]}'))).toEqual([
    ['id', new JsonNumber('7234567890123456789')],
    ['__proto__', [new JsonNumber('1.50')]],
  ]);
});

test.each([
  ['{"amount":5,"amount":900}', true],
  ['[{"a":{"b":1,"\\u0062":2}}]', true],
  ['{"a":"b\\":\\\\","c":[{"a":1},{"a":{}}]}', false],
])('tells whether %s repeats a key', (text, repeats) => expect(repeatsKey(text, parseJson(text))).toBe(repeats));

test.each(['plain words', '42', 'null', '{"cut":"sho', '['.repeat(200_000) + ']'.repeat(200_000)])(
  'leaves case %# as text',
  (text) => {
    expect(parseJson(text)).toBeUndefined();
  },
);
