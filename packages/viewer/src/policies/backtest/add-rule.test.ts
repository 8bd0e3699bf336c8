import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { addRule } from './add-rule.ts';

const rule = { tool: 'refund', argument: { name: 'to', json: '"Bob\'s: #1"' } };
const added = { id: 'no-refund-to', tool: 'refund', when: 'has(args.to) && args.to == "Bob\'s: #1"', outcome: 'deny' };

test.each([
  ['', []],
  ['# to do', []],
  ['mode: observe', []],
  ['rules:\nmode: observe\n', []],
  ['rules: # none yet\nmode: observe\n', []],
  ['rules:\n- id: old\n', [{ id: 'old' }]],
  ['rules: # all\r\n\r\n    # first\r\n    - { id: old }\r\n', [{ id: 'old' }]],
  ['environments:\n  test:\n    rules:\n      - id: old\n', []],
  ['rules: []', []],
  ['rules: [{ id: old }]', [{ id: 'old' }]],
  ['{}', []],
])('adds a rule to %j', (source, others) => {
  const { source: edited, start, end } = addRule(source, rule);
  expect(parse(edited)).toEqual({ ...parse(source), rules: [added, ...others] });
  expect(edited.slice(0, start) + edited.slice(end)).toBe(source);
});

test.each(['{ "rules": [] }', '{\n  "mode": "observe"\n}', '{"rules":[{"id":"old"}]}'])('keeps %j JSON', (source) => {
  expect(JSON.parse(addRule(source, rule).source).rules[0]).toEqual(added);
});

test('leaves a comment over the rule that it is about', () => {
  expect(addRule('rules:\n  # Ask Mia\n  - id: old\n', rule).source).toMatch(/deny\n {2}# Ask Mia\n {2}- id: old\n$/);
});

test('gives a second rule an id of its own', () => {
  const { source } = addRule(addRule('', rule).source, rule);
  expect(parse(source).rules.map(({ id }) => id)).toEqual(['no-refund-to-2', 'no-refund-to']);
});

test.each(['rules: [', 'rules: none', '- a'])('leaves %j alone, and gives the rule to add by hand', (source) => {
  const addition = addRule(source, rule);
  expect([addition.source, parse(addition.byHand[0])]).toEqual([source, { rules: [added] }]);
});
