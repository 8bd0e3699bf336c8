import { expect, test } from 'vitest';
import { testRedactor } from '../../../../../test/fixtures/redaction/testing.ts';
import { valueMatcher } from './value-matcher.ts';

const redactor = testRedactor();

test.each([
  ['John Smith', { first_name: 'John', last_name: 'Smith' }, true],
  ['John Smith', { last_name: 'Smith', tier: 'gold', first_name: 'John' }, true],
  ['李秀英', { last_name: '李', first_name: '秀英' }, true],
  ['欧阳娜娜', { last_name: '欧阳', first_name: '娜娜' }, true],
  ['John Smith', { first_name: 'John', last_name: 'Doe' }, false],
  [
    'John Smith',
    [
      { first_name: 'John', last_name: 'Doe' },
      { first_name: 'Jane', last_name: 'Smith' },
    ],
    false,
  ],
])('%s is held by %j: %s', (name, profile, isHeld) => {
  expect(valueMatcher(name, redactor)(redactor.text(JSON.stringify(profile)))).toBe(isHeld);
});

test.each([
  ['+86 138 0013 8000', true],
  ['13800138000 kettle', true],
  ['13800138000 zebra', false],
])('the words beside a sensitive value count: %s', (value, isHeld) => {
  expect(valueMatcher(value, redactor)(redactor.text('Call 13800138000 kettle'))).toBe(isHeld);
});
