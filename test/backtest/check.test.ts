import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parsePolicy } from '@navlog/sdk/policy';
import { afterAll, expect, test } from 'vitest';
import { parseCases } from '../../packages/collector/src/features/backtest/cases/case-file.ts';
import { checkCase } from '../../packages/collector/src/features/backtest/cases/check-case.ts';
import { navlog, scratchDir } from '../support/collector.ts';

const POLICY = `
tools: { refund: { risk: write }, lookup: { risk: read }, reprice: { risk: read } }
roles: { support: { allowed_tools: [refund, lookup] } }
grants: [{ role: support, tool: reprice, expires: 2030-01-01 }]
rules:
  - { id: small, tool: refund, when: args.amount <= 500, outcome: allow }
  - { id: frozen, tool: refund, when: "has(args.order) && args.order == 9007199254740993", outcome: deny }
  - { id: own-only, tool: lookup, when: "!owns(user.id, args.order)", outcome: deny }
  - { id: promise, stage: output, when: "text.contains('保证')", outcome: deny }
`;

const failureOf = (fields) =>
  checkCase(parsePolicy(POLICY), parseCases(`- { agent: support, ${fields} }`, 'cases.yaml')[0], Date.UTC(2029, 0));

test.each([
  'tool: refund, args: { amount: 500 }, expect: allow, rule: small',
  'tool: refund, args: { amount: 500.5 }, expect: escalate',
  'tool: refund, args: { amount: 1, order: 9007199254740993 }, expect: deny',
  'tool: refund, args: { amount: 1, order: 9007199254740992 }, expect: allow',
  'tool: refund, expect: error',
  'tool: lookup, user: { id: u-1 }, args: { order: A1 }, functions: { "owns(user.id, args.order)": true }, expect: allow',
  'tool: reprice, expect: allow',
  'tool: reprice, time: 2030-01-02, expect: deny, rule: grant-expired',
  'stage: output, text: 我们保证明天到, expect: deny',
])('passes %s', (fields) => expect(failureOf(fields)).toBeUndefined());

test.each([
  ['tool: refund, args: { amount: 900 }, expect: allow', 'expected allow, got escalate by risk-write'],
  ['tool: refund, args: { amount: 9 }, expect: allow, rule: tiny', 'expected allow by tiny, got allow by small'],
  ['tool: refund, args: { ammount: 9 }, expect: deny', 'got error by small'],
  [
    'tool: lookup, user: { id: u }, args: { order: A1 }, expect: allow',
    'Give the result of "owns(user.id, args.order)"',
  ],
  ['stage: output, text: "Call [phone:k3j7x2m4qa]", expect: allow', 'Replace the marker'],
])('fails %s', (fields, failure) => expect(failureOf(fields)).toContain(failure));

test.each([
  ['', 'The file has no cases'],
  ['tool: a', 'Expected a list of cases'],
  ['[]', 'has no cases'],
  ['- tool: refund\n  expected: deny', 'cases.yaml:2: [0].expected: Unknown key'],
  ['- tool: refund\n  expect: block', 'cases.yaml:2: [0].expect'],
  ['- text: hello\n  expect: deny', 'cases.yaml:1: [0]: A case needs a tool'],
  ['- tool: a\n  time: 01/02/2027\n  expect: deny', 'cases.yaml:2: [0].time: 01/02/2027 is ambiguous'],
])('refuses the file %j', (text, error) => expect(() => parseCases(text, 'cases.yaml')).toThrow(error));

test('a case may have numbers for names, any plain date and empty values', () => {
  const typed =
    '- { name: , tool: a, user: { id: 007 }, tags: { app: 2.10 }, time: 15 Jan 2027, rule: , expect: deny }';
  expect(parseCases(typed, 'cases.yaml')).toEqual([
    { stage: 'tool', tool: 'a', user: { id: '007' }, tags: { app: '2.10' }, time: '2027-01-15', expect: 'deny' },
  ]);
});

const cwd = scratchDir();
afterAll(() => rmSync(cwd, { recursive: true }));

test('the command needs no database, and its exit code tells CI', async () => {
  const passing =
    '\ufeff- name: Small\r\n  agent: support\r\n  tool: refund\r\n  args: { amount: 5 }\r\n  expect: allow\r\n';
  writeFileSync(join(cwd, 'policy.yaml'), POLICY);
  writeFileSync(join(cwd, 'good.yaml'), passing);
  writeFileSync(join(cwd, 'bad.yaml'), passing.replace('allow', 'deny'));
  const check = (...cases) => navlog(['policy', 'check', 'policy.yaml', '--cases', ...cases], { cwd });
  expect(await check('good.yaml')).toMatchObject({ code: 0, stdout: '1 passed, 0 failed\n' });
  expect(await check('good.yaml', 'bad.yaml')).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(
      /^FAIL bad.yaml, case 1 \(Small\): expected deny, got allow.*\n1 passed, 1 failed\n$/,
    ),
  });
  expect(await check('none.yaml')).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/^error: Cannot read none.yaml.*\n$/),
  });
});
