import { expect, test } from 'vitest';
import { createRedactor } from '../../../pipeline/redact/redactor.ts';
import { readConfig } from '../../../server/config.ts';
import { checkTokenName } from './token-name.ts';

const redactor = createRedactor({ key: Buffer.from('a key for this test'), config: readConfig(undefined).redaction });

test.each(['ana', '王芳', 'support-bot.eu_1', 'Zoë', 'ana@shop.cn'])('%s is a name', (name) => {
  expect(() => checkTokenName(name, redactor)).not.toThrow();
});

test.each([
  ['', 'up to 64'],
  ['a'.repeat(65), 'up to 64'],
  ['sso:ana', 'up to 64'],
  ['ana\u3164', 'up to 64'],
  ['ana\n', 'up to 64'],
  ['Local', 'reserved'],
  ['13812345678', 'sensitive'],
  ['13812345678@163.com', 'sensitive'],
])('%j is refused', (name, cause) => expect(() => checkTokenName(name, redactor)).toThrow(cause));
