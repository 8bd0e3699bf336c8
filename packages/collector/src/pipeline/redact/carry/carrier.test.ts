import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { kinds, spanWith, testRedactor } from '../../../../../../test/fixtures/redaction/testing.ts';
import { redactionConfigSchema } from '../config.ts';
import { createRedactor } from '../redactor.ts';

const redactor = testRedactor({ keys: { health: ['diagnosis'] } });
const givenBy = (profile, by = redactor) =>
  by.carrier.givenBy({ spans: [by.span(spanWith({ result: JSON.stringify(profile) }))], logs: [] });
const hide = (profile, text) => redactor.carrier.hider(givenBy(profile)).text(text);

const MIA = { first_name: 'Mia', last_name: 'Li' };
const WILL = { first_name: 'Will', last_name: 'Brown' };
const PHONE = { phone: '(212) 555-0134' };

test.each([
  [MIA, "Thanks, Mia! MIA's bag, mia. Ms Li", "Thanks, <name>! <name>'s bag, <name>. Ms <name>"],
  [MIA, 'mia li flies to Miami with Mian', '<name> flies to Miami with Mian'],
  [MIA, 'mia_li_3668 mia-li-3668 Mia_2 <li> /users/mia/bags'],
  [MIA, '{"role":"mia","mia":"hello\\nMia\\u0020\\u004Ci"}', '{"role":"mia","mia":"hello\\n<name>\\u0020<name>"}'],
  [{ full_name: 'Dr. Mia Li' }, 'Dr. Who thanks Mia', 'Dr. Who thanks <name>'],
  [{ last_name: "O'Brien-Núñez" }, 'Ask O’BRIEN-NÚÑEZ', 'Ask <name>'],
  [{ name: '扎西顿珠', phone: '13700001111' }, '好的扎西顿珠', '好的<name>'],
  [{ name: '阿依古丽', phone: '13700001111' }, '阿依古丽您好', '<name>您好'],
  [{ name: 'Иван Петров', email: 'i@shop.example' }, 'Спасибо, Иван', 'Спасибо, <name>'],
  [{ name: 'tendai moyo', email: 't@shop.example' }, 'hi tendai', 'hi <name>'],
  [{ name: '望京旗舰店', phone: '13700001111' }, '请到望京旗舰店'],
  [{ name: 'front desk', phone: '13700001111' }, 'ask the front desk'],
  [{ 姓: '王', 名: '建国' }, '建国您好', '<name>您好'],
  [
    { address: '7 Quince Yard, Apt 4B, Portland' },
    'ship to 7 quince yard in Portland',
    'ship to <address> in Portland',
  ],
  [{ first_name: 'Noah' }, 'No, ah, no ah'],
  [WILL, 'Will you send the brown bag? It will do.'],
  [WILL, 'Will is here, for will brown', '<name> is here, for <name>'],
  [
    { first_name: 'May' },
    'May I fly on May 15, 3 May or in May? Sure, May.',
    'May I fly on May 15, 3 May or in May? Sure, <name>.',
  ],
  [{ 姓名: '王小明' }, '请王小明来，小明你好，王牌', '请<name>来，<name>你好，王牌'],
  [{ 姓名: '王小明' }, '{"a":"\\u8bf7\\u738b\\u5c0f\\u660e"}', '{"a":"\\u8bf7<name>"}'],
  [
    { dob: '1990-04-05' },
    'April 5, 1990; 5 Apr 1990; 04/05/1990; 1990年4月5日; 1990-04-06',
    '<birth_date>; <birth_date>; <birth_date>; <birth_date>; 1990-04-06',
  ],
  [{ dob: '05/04/1990' }, 'the 5th of April 1990', 'the <birth_date>'],
  [
    PHONE,
    '2125550134 or 212.555.0134 or +12125550134, not 99992125550134',
    '<phone> or <phone> or <phone>, not 99992125550134',
  ],
  [PHONE, '{"a":2125550134,"b":[1,2125550134],"c":0.2125550134}', '{"a":"<phone>","b":[1,"<phone>"],"c":0.2125550134}'],
  [PHONE, '["{\\"a\\":2125550134}",[212,555,134]]', '["{\\"a\\":\\"<phone>\\"}",[212,555,134]]'],
  [{ address2: 'Suite 135' }, 'It is SUITE 135, not suite 1350', 'It is <address>, not suite 1350'],
  [{ password: '!Tr0ub4dor&3?' }, 'Try (!Tr0ub4dor&3?) not tr0ub4dor&3', 'Try (<password>) not tr0ub4dor&3'],
  [{ password: 'password', cvv: '123' }, 'The password costs 123'],
  [{ diagnosis: '糖尿病' }, '他有糖尿病吗', '他有<health>吗'],
  [{ note: 'my name is Mia Li' }, 'Thanks, Mia'],
])('after %j, %s', (profile, text, hidden = text) => {
  expect(kinds(hide(profile, text))).toBe(hidden);
});

test('a value has the marker that its key gave it, and a search for it gives that marker', () => {
  const [whole, phone] = [redactor.attribute('full_name', 'Mia Li'), redactor.attribute('phone', PHONE.phone)];
  expect(hide({ full_name: 'Mia Li', ...PHONE }, 'mia li, 2125550134')).toBe(`${whole}, ${phone}`);
  expect(redactor.markersFor('Mia Li')).toContain(hide(MIA, 'Mia Li'));
});

test('what is kept holds no part of the value, and differs by key', () => {
  const [kept] = givenBy({ full_name: 'Omar Davis' });
  expect(kept).toMatch(/^name:[a-z2-7]{10}(,[a-z\d]{15}){2}$/);
  const [other] = givenBy({ full_name: 'Omar Davis' }, testRedactor({}, 'another key'));
  expect(other.slice(18, 21)).not.toBe(kept.slice(18, 21));
});

test('values from an earlier key are still hidden, and allowed ones are not', () => {
  const rotated = createRedactor({
    key: Buffer.from('a new key'),
    earlierKeys: [Buffer.from('a key for tests')],
    config: redactionConfigSchema.parse({ allow: ['Li'] }),
  });
  expect(kinds(rotated.carrier.hider(givenBy(MIA)).text('Mia, Li'))).toBe('<name>, Li');
});

test.each([
  ['13800138000', '+86 138 0013 8000'],
  ['2125550134', '+1 (212) 555-0134'],
  ['02079460958', '+44 20 7946 0958'],
  ['8613800138000', '+86 138 0013 8000'],
])('beside the account %s, the phone %s is still found by its own spelling', (account, phone) => {
  for (const profile of [{ account_number: account }, { account_number: account, phone }]) {
    const stored = hide(profile, redactor.text(`Call ${phone}`));
    expect(redactor.markersFor(phone)).toContain(stored.replace('Call ', ''));
  }
});

test('the names of agents, tools and sessions stay', () => {
  const structure = { 'gen_ai.agent.name': 'Mia', 'gen_ai.tool.name': 'Mia', 'session.id': 'Mia', 'user.id': 'Mia' };
  const span = spanWith({ ...structure, list: [{ to: 'Mia' }] }, { name: 'invoke_agent Mia', statusMessage: 'No Mia' });
  expect(redactor.carrier.hider(givenBy(MIA)).trace({ traceId: span.traceId, spans: [span], logs: [] })).toBe(true);
  expect(span).toMatchObject({ name: 'invoke_agent Mia', attributes: structure });
  expect(kinds(JSON.stringify([span.statusMessage, span.attributes.list]))).toBe('["No <name>",[{"to":"<name>"}]]');
});

test('JSON stays JSON, and values that come one by one give what they give at once', async () => {
  const values = [
    { full_name: 'Mia Li' },
    { full_name: 'Will Brown' },
    MIA,
    WILL,
    PHONE,
    { 姓名: '王小明' },
    { dob: '1990-04-05' },
  ];
  const known = values.flatMap((profile) => [...givenBy(profile)]);
  const piece = fc.constantFrom(
    ...'Mia|li|Li|will|Brown|2125550134|王小明|1990-04-05| | | |,|"|\\|\n|[|:|-|x'.split('|'),
  );
  const { json } = fc.letrec((tie) => ({
    json: fc.oneof(
      { maxDepth: 3 },
      fc.oneof(
        fc.string({ unit: piece, maxLength: 8 }),
        fc.constantFrom(2125550134, -2125550134, 19900405, 1.5, null, true),
      ),
      fc.array(tie('json'), { maxLength: 3 }),
      fc.dictionary(fc.constantFrom('a', 'Mia'), tie('json')),
      tie('json').map((inner) => JSON.stringify(inner)),
    ),
  }));
  await fc.assert(
    fc.property(json, fc.constantFrom(0, 2), fc.shuffledSubarray(known), (value, indent, order) => {
      const text = JSON.stringify([value], null, indent);
      const hideFirst = (count, from) => redactor.carrier.hider(new Set(order.slice(0, count))).text(from);
      const atOnce = hideFirst(order.length, text);
      expect(() => JSON.parse(atOnce)).not.toThrow();
      expect(order.reduce((hidden, _, index) => hideFirst(index + 1, hidden), text)).toBe(atOnce);
      expect(hideFirst(order.length, atOnce)).toBe(atOnce);
    }),
    { seed: 14, numRuns: 3000 },
  );
});
