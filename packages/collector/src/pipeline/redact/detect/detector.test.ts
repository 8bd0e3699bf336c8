import { describe, expect, test } from 'vitest';
import { expandPlaceholders, loadCases } from '../../../../../../test/fixtures/redaction/load-cases.ts';
import { score } from '../../../../../../test/fixtures/redaction/score.ts';
import { kinds, testRedactor } from '../../../../../../test/fixtures/redaction/testing.ts';

const redactor = testRedactor();

describe.each(['agent', 'varied'])('the labelled texts of %s.jsonl', (name) => {
  const cases = loadCases(new URL(`../../../../../../test/fixtures/redaction/${name}.jsonl`, import.meta.url));

  test.each(Object.entries(score(cases, redactor.text)))('%s has no miss', (_, { all, misses }) => {
    expect(all).toBeGreaterThan(0);
    expect(misses).toEqual([]);
  });

  test('a second redaction changes nothing', () => {
    const once = cases.map(({ text }) => redactor.text(text));
    expect(once.map(redactor.text)).toEqual(once);
  });
});

test.each([
  ['wx13912345678，user_13912345678', 'wx<phone>，user_<phone>'],
  ['13912345678 13987654321/13712345678', '<phone> <phone>/<phone>'],
  ['1.13912345678 2.13987654321', '1.<phone> 2.<phone>'],
  ['call +44 7548 976188 2026 times', 'call <phone> 2026 times'],
  ['(+86) 139 1234 5678 or (+44 7548 976188)', '<phone> or (<phone>)'],
  ['call 212-555-0134x204', 'call <phone>x204'],
  ['in 2026 4111 1111 1111 1111 12/28', 'in 2026 <card> 12/28'],
  ['card 4111 1111 1111 1111 123', 'card <card> 123'],
  ['卡号6228 4804 0256 4890 018', '卡号<card>'],
  ['pay gb82 west 1234 5698 7654 32 now', 'pay <iban> now'],
  ['老证件是身份证110105491231002', '老证件是身份证<cn_id>'],
  ['from ::ffff:203.0.113.9 and ip:2001:db8::1f', 'from ::ffff:<ip> and ip:<ip>'],
  ["'ann@shop.example','bo@shop.example'", "'<email>','<email>'"],
  ['email=ann@shop.example&to=müller@büro.example', 'email=<email>&to=<email>'],
  ['smtp://ann@shop.example:p@ssw0rd@mail.example:25', 'smtp://<email>:<password>@mail.example:25'],
  ['password=a&b,c;d<e next=1', 'password=<password> next=1'],
  ['?pwd=a%26b%20c&page=2', '?pwd=<password>&page=2'],
  ['password: "correct horse battery"', 'password: "<password>"'],
  ['password: purple horse battery staple\nuser: ann', 'password: <password>\nuser: ann'],
  ['my password is sunshine.', 'my password is <password>.'],
  ['密码：123456，密码是 abc123', '密码：<password>，密码是 <password>'],
  ['Set-Cookie: sid=abc123; Path=/; HttpOnly', 'Set-Cookie: sid=<token>; Path=/; HttpOnly'],
  ['{"a":1} phone: 5550134 {"password":"x"} tail', '{"a":1} phone: <phone> {"password":"<password>"} tail'],
  ['{"user":{"password":"hunter2 and mo', '{"user":{"password":"<password>'],
  ['{"password":"a","password":"b"}', '{"password":"<password>","password":"<password>"}'],
  ['{"13912345678":{"phones":["5550134"]}}', '{"<phone>":{"phones":["<phone>"]}}'],
  ['{"name":"张伟"}', '{"name":"<name>"}'],
  [
    '{"key":"customer_name","value":{"stringValue":"Ann Lee"}}',
    '{"key":"customer_name","value":{"stringValue":"<name>"}}',
  ],
  ['[["name","tel"],["x","5550134"]]', '[["name","tel"],["x","<phone>"]]'],
  ["Row(name='Ann Lee', email='ann@shop.example')", "Row(name='<name>', email='<email>')"],
  ['just in case: 212-555-0134, or ask us 13912345678', 'just in case: <phone>, or ask us <phone>'],
  ['{"role":"user","name":"Ann Lee"}', '{"role":"user","name":"<name>"}'],
  ['我叫王小明，王小明就是我', '我叫<name>，<name>就是我'],
  ['请把收货地址改成杭州滨江路12号。', '请把收货地址改成<address>。'],
  ['{"amount":13912345678,"refundAmount":"4242424242424242"}', '{"amount":"<phone>","refundAmount":"<card>"}'],
  ['{"price":"139 1234 5678","退款金额":"110101199003077715"}', '{"price":"<phone>","退款金额":"<cn_id>"}'],
  ["refund({'amount': 13912345678})", "refund({'amount': <phone>})"],
  ['sku,amount\nA,13912345678\nB,15000000000', 'sku,amount\nA,<phone>\nB,15000000000'],
  ['key {{gen:pem:1}} end', 'key <private_key> end'],
])('%s becomes %s', (text, expected) => {
  expect(kinds(redactor.text(expandPlaceholders(text)))).toBe(expected);
});

test('a private key that was cut short is hidden as far as it goes', () => {
  expect(kinds(redactor.text(expandPlaceholders('{{gen:pem:1}}').slice(0, 300)))).toBe('<private_key>');
});

test.each([
  'call_09cc123456789012 conv_4111111111111111 ab13912345678cd',
  'ratio 0.13912345678, total 13912345678.50, +1500000.00',
  '[{"amount":15000000000},{"amount":1391234.5678},{"amount":-13912345678.25},{"amount":"13,912,345,678"}]',
  '{"amount":4200000000000000,"price":25123456789,"balance":13912345678,"total":13912345678}',
  'amount: 15000000000, price=1391234.5678, 金额：+49301234',
  '2026-12-25 10:31:07.482 +0800, 25/12/2026, 01-02-2026 10',
  '123e4567-e89b-12d3-a456-139123456789 00000000-1111-4222-8333-444444444444',
  'std::vector a[1::2] 12:30:45 aa:bb:cc:dd:ee:ff 10.0.0.0/8 255.255.255.0',
  'git@git.example:acme/api.git react@18.2.0 sk-learn-extra-tools-for-2026',
  'Invalid password: too short. The password is incorrect. Basic authentication failed',
  '{"password":null,"token":"the","api_key":"$API_KEY","has_password":true,"max_tokens":4096}',
  '{"name":"Triage Agent","tools":[{"name":"高跟鞋","price":3}],"address":"api.example.com"}',
  '{"order_id":"13912345678","trace_id":"4111111111111111"}',
  '这张卡的卡号不对，用户何时下单，我知道3号发货，坐地铁2号线，请修改收货地址',
  '密码至少8位，验证码5分钟内有效，联系人不能为空',
  "Agent(name='Refund Desk') createChild({ name: 'Mistral Stream' }) 导出客户名单导出",
  'parse(address: string): string[] reads an IPv4 address: all 8 groups. var addr = ipaddr.from([0x7f, 0])',
  "postgres://<user>:<password>@<host> console.log('password:', password); pgPass = require('pgpass')",
  '<Buffer 13 de 02 00 00 00 00 28>',
  'PWD=/home/app [phone:abcdefghij] password: [password:abcdefghij] [withheld]',
])('%s is kept', (text) => {
  expect(redactor.text(text)).toBe(text);
});
