import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { kinds, testRedactor } from '../../../../../../test/fixtures/redaction/testing.ts';

const redactor = testRedactor();
const encode = (text: string, encoding: BufferEncoding = 'base64'): string => Buffer.from(text).toString(encoding);
const DOTENV = `${'LOG_LEVEL=debug\n'.repeat(8)}DB_PASSWORD=hunter2???>>>\nOWNER=ann@shop.example\n`;

test.each([
  [
    'a Kubernetes secret',
    `data:\n  DATABASE_URL: ${encode('postgres://app:s3cr3t@db/app')}\n  MODE: ${encode('production-mode')}`,
    `data:\n  DATABASE_URL: <password>\n  MODE: ${encode('production-mode')}`,
  ],
  ['a Docker login', `{"auths":{"r":{"auth":"${encode('ann:pass')}"}}}`, '{"auths":{"r":{"auth":"<token>"}}}'],
  ['a file', `echo ${encode(DOTENV)} | base64 -d`, 'echo <password><email> | base64 -d'],
  ['broken lines', `${encode(DOTENV).replace(/.{76}/g, '$&\n')}\ndone here`, '<password><email>\ndone here'],
  [
    'a path',
    `https://shop.example/reset/${encode(DOTENV, 'base64url')}/go`,
    'https://shop.example/reset/<password><email>/go',
  ],
  ['a query', `?state=${encodeURIComponent(encode('{"password":"a"}'))}&page=2`, '?state=<password>&page=2'],
  ['the URL-safe alphabet', `blob_${encode(DOTENV, 'base64url')}`, 'blob_<password><email>'],
  ['Chinese', encode('手机号13912345678'), '<phone>'],
  ['two layers', encode(JSON.stringify({ env: encode(DOTENV) })), '<password><email>'],
])('base64 in %s is hidden', (_, text, expected) => {
  expect(kinds(redactor.text(text))).toBe(expected);
});

test('a value has the same marker in base64 as in the open', () => {
  expect(redactor.text(encode('ann@shop.example'))).toBe(redactor.text('ann@shop.example'));
});

test('hashes, ids and harmless base64 stay', () => {
  const digests = Array.from({ length: 3000 }, (_, index) => createHash('sha256').update(String(index)).digest());
  const text = [
    ...digests.flatMap((digest) => [
      digest.toString('base64'),
      digest.toString('base64url', 0, 12),
      digest.toString('hex'),
    ]),
    ...['{"page":2,"after":"A-1042"}', 'gid://shop/Order/13912345678', 'User:1042 of the list'].map((plain) =>
      encode(plain),
    ),
  ].join('\n');
  expect(redactor.text(text).split('\n')).toEqual(text.split('\n'));
});

test('what lies too deep to be read is withheld', () => {
  let text = 'ann@shop.example';
  for (let depth = 0; depth < 18; depth++) text = encode(text);
  expect(redactor.text(text)).toBe('[withheld]');
});
