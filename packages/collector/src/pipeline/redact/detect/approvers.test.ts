import { expect, test } from 'vitest';
import { readConfig } from '../../../server/config.ts';
import { createRedactor } from '../redactor.ts';

const ATTRIBUTE = 'decision.approval.approver';
const redactorWith = (rules = {}) =>
  createRedactor({ key: Buffer.from('a key for this test'), config: { ...readConfig(undefined).redaction, ...rules } });
const redactor = redactorWith();

test.each([
  'mei.lin@qq.com',
  '87654321@qq.com',
  'mei@shop.cn, tom@shop.cn',
  'Mei Lin <mei@shop.cn>',
  '王小明（wang@shop.cn）',
  '王小明',
  '王芳女士、欧阳娜娜',
  'Dr. Maria Santos',
  "José de la Cruz, Sam O'Brien",
])('%s stays readable', (name) => {
  expect(redactor.approver(name)).toBe(name);
  for (const key of [ATTRIBUTE, 'agt.approval.approver']) expect(redactor.attribute(key, name)).toBe(name);
});

test.each([
  ['13800138000', '13800138000'],
  ['13800138000@163.com', '13800138000'],
  ['a13800138000@163.com', '13800138000'],
  ['mei.13800138000@163.com', '13800138000'],
  ['Mei 4111 1111 1111 1111', '4111'],
  ['4111111111111111@shop.cn', '4111'],
  ['sk-proj-abcdEFGH1234ijklMNOP5678qrstUVWX', 'abcdEFGH'],
  ['sk-proj-abcdEFGH1234ijklMNOP5678qrstUVWX@shop.cn', 'abcdEFGH'],
  ['postgres://mei:hunter22@db.shop.cn', 'hunter22'],
  ['Mei, for the customer ann@shop.cn', 'ann@'],
  ['a@shop.cn, b@shop.cn, c@shop.cn, d@shop.cn, e@shop.cn', '@'],
])('%s is still hidden', (name, secret) => expect(redactor.attribute(ATTRIBUTE, name)).not.toContain(secret));

test('a payload cannot claim the exception', () => {
  const payload = JSON.stringify({ [ATTRIBUTE]: 'mei@shop.cn', approver: 'tom@shop.cn' });
  expect(redactor.text(payload)).not.toContain('@');
});

test.each([{ keys: { staff: ['approver'] } }, { patterns: { name: ['mei@\\S+'] } }])('%j still applies', (rules) =>
  expect(redactorWith(rules).attribute(ATTRIBUTE, 'mei@shop.cn')).toMatch(/^\[\w+:\w{10}\]$/),
);
