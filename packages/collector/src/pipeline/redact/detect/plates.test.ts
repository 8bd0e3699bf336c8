import { expect, test } from 'vitest';
import { kinds, testRedactor } from '../../../../../../test/fixtures/redaction/testing.ts';

const redactor = testRedactor();

test.each([
  ['我的车京A12345被锁了，另一辆是粤B·8K2Q9', '我的车<plate>被锁了，另一辆是<plate>'],
  ['沪AD12345、浙A 12345F、鲁B1234挂、粤Z1234港', '<plate>、<plate>、<plate>、<plate>'],
  ['車牌號碼是ABC-1234，车牌：新A12345', '車牌號碼是<plate>，车牌：<plate>'],
  [
    'My license plate is 7ABC123, and her number plate AB12 CDE.',
    'My license plate is <plate>, and her number plate <plate>.',
  ],
  [
    '{"licensePlate":"M-AB 1234","plate_no":"GOFAST","plate":"large"}',
    '{"licensePlate":"<plate>","plate_no":"<plate>","plate":"large"}',
  ],
  ['plate,fee\nKX19 ABC,12', 'plate,fee\n<plate>,12'],
])('%s becomes %s', (text, expected) => {
  expect(kinds(redactor.text(text))).toBe(expected);
});

test.each([
  '全新A2890X手机，阿里云ECS100，北京G1234次，南京CA1234航班，更新V202401',
  '车牌号不对。The license plate is missing. {"template":"AB-1234"} my plate is 10 inches',
])('%s is kept', (text) => {
  expect(redactor.text(text)).toBe(text);
});

test('every spelling of a plate has one marker', () => {
  expect(new Set(['京A12345', '京A·12345', '京a 12345'].map(redactor.text)).size).toBe(1);
});
