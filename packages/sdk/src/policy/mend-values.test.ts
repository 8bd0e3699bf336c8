import { expect, test } from 'vitest';
import { pricesSchema } from '../pricing/prices-schema.ts';
import { parsePolicy } from './parse-policy.ts';
import { parseValue, parseYaml } from './parse-yaml.ts';

const read = (text) => parsePolicy(text, { fileName: 'p.yaml' });
const expiring = (date) => `roles: { a: {} }\ngrants:\n  - role: a\n    tool: t\n    expires: ${date}`;

test.each([
  ['2027/01/15', '2027-01-15'],
  ['2027-1-5', '2027-01-05'],
  ['2027.1.15', '2027-01-15'],
  ['2027年1月15日', '2027-01-15'],
  ['２０２７年１月１５日', '2027-01-15'],
  ['20270115', '2027-01-15'],
  ['15 Jan 2027', '2027-01-15'],
  ['15-JAN-2027', '2027-01-15'],
  ['Jan 15, 2027', '2027-01-15'],
  ['Friday, January 15th, 2027', '2027-01-15'],
  ['15/01/2027', '2027-01-15'],
  ['1/15/2027', '2027-01-15'],
  ['02.02.2027', '2027-02-02'],
  ['2027-01-15 00:00:00', '2027-01-15'],
  ['2027/01/15 18:00 +0800', '2027-01-15T18:00:00+08:00'],
  ['15 Jan 2027 9:30 UTC', '2027-01-15T09:30:00Z'],
])('the date %s is %s', (written, date) => {
  expect(read(expiring(written)).data.grants[0].expires).toBe(date);
});

test.each([
  ['01/02/2027', '01/02/2027 is ambiguous. Write 2027-02-01 or 2027-01-02'],
  ['2027/02/30', 'Expected a date such as 2027-01-15'],
  ['15 Ju 2027', 'Expected a date such as 2027-01-15'],
  ['15/01/27', 'Expected a date such as 2027-01-15'],
  ['', 'Expected a date such as 2027-01-15'],
])('the date %j is not guessed at', (written, message) => {
  expect(() => read(expiring(written))).toThrow(`p.yaml:5: grants[0].expires: ${message}`);
});

test.each([
  ['budgets: { turn: { tokens: "8000" } }', 'budgets: { turn: { tokens: 8000 } }'],
  ['Budgets: { Turn: { Tokens: "1,000,000" } }', 'budgets: { turn: { tokens: 1000000 } }'],
  ['approvals: { sample: " .5" }', 'approvals: { sample: 0.5 }'],
  ['version: 1.10', 'version: "1.10"'],
  ['rules: [{ id: 007, tool: [1, a], outcome: deny }]', 'rules: [{ id: "007", tool: ["1", a], outcome: deny }]'],
  [
    'rules: [{ id: &n 5, outcome: deny }]\nbudgets: { turn: { tokens: *n } }',
    'rules: [{ id: "5", outcome: deny }]\nbudgets: { turn: { tokens: 5 } }',
  ],
  ['version:\ntimezone: ""\nmode:\ngrants:\nrules:\n  # none yet\nbudgets:\napprovals: ~', '{}'],
  ['rules: [{ id: a, outcome: deny, reason, category: "", message: }]', 'rules: [{ id: a, outcome: deny }]'],
  ['environments:\n  dev:', 'environments: { dev: {} }'],
])('%j reads like %j', (typed, clean) => {
  expect(read(typed).data).toEqual(read(clean).data);
  expect(read(typed).version).toBe(read(clean).version);
});

test.each([
  ['rules:\n  - id: a\n    when:\n    outcome: allow', 'p.yaml:3: rules[0].when'],
  ['rules:\n  - id: a\n    When: " "\n    outcome: allow', 'p.yaml:3: rules[0].When'],
  ['environments: { dev: { rules: [{ id: a, tool, outcome: allow }] } }', 'p.yaml:1: environments.dev.rules[0].tool'],
  ['roles:\n  a:\n    allowed_tools:', 'p.yaml:3: roles.a.allowed_tools'],
  ['roles:\n  a:\n    data_level:', 'p.yaml:3: roles.a.data_level'],
  ['roles:\n  a:', 'p.yaml:2: roles.a'],
  ['roles:', 'p.yaml:1: roles'],
  ['tools:', 'p.yaml:1: tools'],
  ['budgets:\n  day:\n    cost:', 'p.yaml:3: budgets.day.cost'],
  ['tools:\n  a: { risk: read, timeout }', 'p.yaml:2: tools.a.timeout'],
  ['risk:\n  read:', 'p.yaml:2: risk.read'],
  ['approvals:\n  approvers:\n    exec:', 'p.yaml:3: approvals.approvers.exec'],
  ['mode: observe\nenvironments:\n  production:\n    mode:', 'p.yaml:4: environments.production.mode'],
  [{ rules: [{ id: 'a', when: null, outcome: 'allow' }] }, 'p.yaml: rules[0].when'],
])('an empty value in %j would loosen the policy, and is an error', (text, place) => {
  expect(() => read(text)).toThrow(`${place}: This is empty`);
});

test.each([
  ['rules:\n  - outcome: deny\n    id:', 'p.yaml:3: rules[0].id: This key is required'],
  ['tools:\n  refund:', 'p.yaml:2: tools.refund.risk: '],
  ['moed:', 'p.yaml:1: moed: Unknown key'],
  ['budgets: { turn: { tokens: "100%" } }', 'tokens: Expected a whole number'],
  ['budgets: { turn: { tokens: "1.5" } }', 'tokens: Invalid input: expected int'],
  ['rules: [{ id: a, outcome: allow, tool: [a, ~] }]', 'rules[0].tool[1]'],
])('%j is still a mistake', (text, message) => {
  expect(() => read(text)).toThrow(message);
});

test.each(['', ' \r\n', '\uFEFF# to do\n', '---\n'])('the policy %j is empty', (text) => {
  expect(() => read(text)).toThrow('p.yaml: The policy is empty');
});

test('prices are read in the same way, from a file or an object', () => {
  const model = { model: 4, currency: 'USD', input: '2.5', output: '10', cache_read: null };
  const expected = { models: [{ model: '4', currency: 'USD', input: 2.5, output: 10 }], tools: {} };
  expect(parseValue({ models: [model], tools: null }, pricesSchema, 'prices')).toEqual(expected);
  expect(parseYaml(JSON.stringify({ models: [model] }), pricesSchema, 'prices')).toEqual(expected);
  expect(model.input).toBe('2.5');
});
