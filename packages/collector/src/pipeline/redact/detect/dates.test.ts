import { findDates } from '@navlog/sdk/origins';
import { expect, test } from 'vitest';
import { kinds, testRedactor } from '../../../../../../test/fixtures/redaction/testing.ts';

const redactor = testRedactor();
const SPELLINGS = [
  ...['1990-04-25', '1990/4/25', '1990.04.25', '19900425', '04/25/1990', '25/4/1990', '25.04.1990', '4/25/90'],
  ...['April 25, 1990', 'apr. 25th 1990', 'April twenty-fifth, 1990', '25 April 1990', '25th of April, 1990'],
  ...['25-Apr-90', '25APR1990', '1990年4月25日', '1990 年 04 月 25 号', '90年4月25日', '一九九〇年四月二十五日'],
];

test.each(SPELLINGS)('%s is one day, with one marker', (date) => {
  expect(findDates(`on ${date}.`)).toEqual([{ start: 3, end: 3 + date.length, forms: ['1990-04-25'] }]);
  expect(redactor.attribute('dob', date)).toBe(redactor.attribute('dob', '1990-04-25'));
});

test('a date that reads two ways has both forms, and a search for either day finds it', () => {
  expect(findDates('04/05/1990')[0]?.forms).toEqual(['1990-04-05', '1990-05-04']);
  expect(redactor.markersFor('04/05/1990')).toContain(redactor.attribute('dob', '4 May 1990'));
});

test.each(['1990-02-30', '10.12.11.14', 'v1.2.1990', '219900425', '19900425ab', '13/13/1990'])(
  '%s is no date',
  (text) => {
    expect(findDates(text)).toEqual([]);
  },
);

test.each([
  ['{"dob":"1990-04-25T00:00:00Z","date":"2024-05-20"}', '{"dob":"<birth_date>T00:00:00Z","date":"2024-05-20"}'],
  [
    '{"dob":{"day":25,"year":1990},"due":{"day":25}}',
    '{"dob":{"day":"<birth_date>","year":"<birth_date>"},"due":{"day":25}}',
  ],
  [
    '- **Date of Birth:** April 25, 1990\n- **Date:** May 20, 2024',
    '- **Date of Birth:** <birth_date>\n- **Date:** May 20, 2024',
  ],
  ['出生日期：1990年4月25日，下单日期：2024年5月20日', '出生日期：<birth_date>，下单日期：2024年5月20日'],
  ['id,birthday,joined\n7,4/25/1990,5/20/2024', 'id,birthday,joined\n7,<birth_date>,5/20/2024'],
  [
    'I was born on the 5th of April, 1990 and fly on May 20, 2024',
    'I was born on the <birth_date> and fly on May 20, 2024',
  ],
  [
    'Her date of birth is **1990-04-05**. My birthday is April 5.',
    'Her date of birth is **<birth_date>**. My birthday is <birth_date>.',
  ],
  [
    '(DOB 04/05/1990), date of birth (MM/DD/YYYY): 4/5/1990',
    '(DOB <birth_date>), date of birth (MM/DD/YYYY): <birth_date>',
  ],
  ['The date of birth for the child is 2019-04-05', 'The date of birth for the child is <birth_date>'],
  [
    '他生于1990年4月5日，生日是4月5号，故障发生于2024年5月20日',
    '他生于<birth_date>，生日是<birth_date>，故障发生于2024年5月20日',
  ],
  ['男，1990年4月5日出生，保单2024年5月20日生效', '男，<birth_date>出生，保单2024年5月20日生效'],
  ['{"dob":"YYYY-MM-DD","birthday":"unknown"}', '{"dob":"YYYY-MM-DD","birthday":"unknown"}'],
])('%s becomes %s', (text, expected) => {
  expect(kinds(redactor.text(text))).toBe(expected);
});
