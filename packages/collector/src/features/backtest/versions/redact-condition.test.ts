import { expect, test } from 'vitest';
import { createRedactor } from '../../../pipeline/redact/redactor.ts';
import { readConfig } from '../../../server/config.ts';
import { redactCondition } from './redact-condition.ts';

const redactor = createRedactor({ key: Buffer.from('a key for this test'), config: readConfig(undefined).redaction });
const MARKER = redactor.attribute('phone', '4155550134');

test.each([
  "args.phone == '4155550134'",
  'args.to.phone != "4155550134" && args.amount > 4',
  'args.phone == 4155550134',
  "'4155550134' == user.phone",
  "args['phone'] in ['4155550134', '']",
  "c.args.contacts[0].phone.endsWith('4155550134')",
])('a value that its field gives away is hidden in %s, once', (condition) => {
  const stored = redactCondition(condition, redactor);
  expect(stored).toBe(condition.replace(/['"]?4155550134['"]?/, `'${MARKER}'`));
  expect(redactCondition(stored, redactor)).toBe(stored);
});

test.each([
  "args.order == '4155550134'",
  "args.name in ['refund', 'cancel']",
  "user.tier == 'gold' || args.phone == ''",
])('%s stays as it is', (condition) => expect(redactCondition(condition, redactor)).toBe(condition));
