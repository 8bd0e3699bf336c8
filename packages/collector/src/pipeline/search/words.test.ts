import { expect, test } from 'vitest';
import { documentTerms, queryTerms } from './words.ts';

function finds(query, text) {
  const terms = new Set(documentTerms([text]).split(' '));
  return queryTerms(query).every((term) => terms.has(term));
}

test.each([
  ['退', '我要申请退款'],
  ['款', '我要申请退款'],
  ['申请退款', '我要申请退款谢谢'],
  ['𠮷田', '请找𠮷田先生'],
  ['发票', '{"note":"\\u5df2\\u5f00\\u53d1\\u7968"}'],
  ['second', '{"note":"first\\nsecond"}'],
  ['reports', 'saved in C:\\reports'],
  ['REFUND', 'It was refunded.'],
  ['invoices', 'one invoice'],
  ['address', 'two addresses'],
  ['order', 'lookup_order'],
  ['ord-20261225', '订单ＯＲＤ－２０２６１２２５已发货'],
  ['20261225', 'ORD20261225'],
  ['207505301260286113', '{"id":207505301260286113}'],
  ['9f8e7d6c5b4a', 'rf_9f8e7d6c5b4a'],
  ['12.50', 'It costs 12.50.'],
  ['SO1001', 'order SO-1001'],
  ['so-1001', 'SO1001'],
  ['iPhone 15', 'iPhone15'],
  ['gpt-4', 'gpt-4.1-mini'],
  ['12-25', '2026-12-25'],
  ['café', 'Un CAFÉ'],
])('%s is found in %s', (query, text) => expect(finds(query, text)).toBe(true));

test.each([
  ['退款', '退货，付款'],
  ['A1', 'A10'],
  ['A1', 'A10 or B1'],
  ['v1.2', 'v3 at 1.2'],
  ['SO-2026-1001', 'SO-2026-0007 for 1001 yuan'],
  ['12.50', '12 at 50'],
  ['207505301260286113', '207505301260286114'],
])('%s is not found in %s', (query, text) => expect(finds(query, text)).toBe(false));

test('a marker is one term, and query syntax is none', () => {
  expect(queryTerms('[phone:k3j7x2m4qa] " OR *')).toEqual(['¤k3j7x2m4qa', 'or']);
});
