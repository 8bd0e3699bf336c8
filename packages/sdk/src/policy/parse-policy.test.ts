import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { parsePolicy } from './parse-policy.ts';
import { policyFileSchema } from './schema.ts';

const HEAD = 'tools:\n  refund: { risk: write }\nrules:\n';

test.each([
  [
    `${HEAD}  - id: a\n    when: "args.amount >"\n    outcome: deny`,
    'p.yaml:5: rules[0].when: Bad condition at column',
  ],
  [`${HEAD}  - { id: a, when: "arg.amount > 1", outcome: deny }`, 'p.yaml:4: rules[0].when: Unknown name "arg"'],
  [`${HEAD}  - { id: a, when: "text == 'x'", outcome: deny }`, 'Unknown name "text"'],
  [`${HEAD}  - { id: a, when: "args.a.matches('(')", outcome: deny }`, 'missing closing )'],
  [`${HEAD}  - { id: a, when: "args.a.includes('x')", outcome: deny }`, 'Unknown method "includes"'],
  [`${HEAD}  - { id: a, when: "owns(args.a)", outcome: deny }`, 'p.yaml:4: rules[0].when: Unknown function "owns"'],
  [`${HEAD}  - { id: a, outcome: block }`, 'p.yaml:4: rules[0].outcome: Invalid option'],
  [`${HEAD}  - { id: a, outcome: deny }\n  - { id: a, outcome: allow }`, 'p.yaml:5: rules[1].id: Another rule has'],
  [`${HEAD}  - { id: a, tool: refnd, outcome: deny }`, 'p.yaml:4: rules[0].tool: "refnd" is not listed'],
  [`${HEAD}  - { id: a, stage: input, tool: refund, outcome: deny }`, 'input stage takes no tool'],
  ['budgets:\n  turn:\n    cost: 2', 'p.yaml:3: budgets.turn.cost: Expected'],
  ['budgets:\n  turn:\n    cost: 2 yuan', 'p.yaml:3: budgets.turn.cost: Expected an amount and a currency'],
  ['grants:\n  - { role: x, tool: t, expires: 2027-01-01 }', 'p.yaml:2: grants[0].role: No role is named "x"'],
  ['roles: { x: {} }\ngrants:\n  - { role: x, tool: t, expires: 2027-02-30 }', 'p.yaml:3: grants[0].expires'],
  ['timezone: Beijing', 'p.yaml:1: timezone: Expected an IANA time zone'],
  ['environments:\n  dev:\n    moed: observe', 'p.yaml:3: environments.dev.moed: Unknown key'],
])('refuses %j', (text, message) => {
  expect(() => parsePolicy(text, { fileName: 'p.yaml', functions: [] })).toThrow(message);
});

test('an object is checked like a file, and its source reads back', () => {
  expect(() => parsePolicy({ mode: 'on' })).toThrow('policy: mode: Invalid option');
  const policy = parsePolicy({ tools: { a: { risk: 'read', timeout: '2s' } } });
  expect(parsePolicy(policy.source).data).toEqual(policy.data);
});

test('a whole number is a version', () => {
  expect(parsePolicy('version: 3').version).toBe('3');
});

test('a policy with no version is named by its meaning', () => {
  const { version } = parsePolicy('mode: observe');
  expect(parsePolicy('\uFEFF# note\r\nmode: observe\r\n').version).toBe(version);
  expect(parsePolicy('mode: shadow').version).not.toBe(version);
});

test('the published JSON Schema is the one in force', () => {
  const published = JSON.parse(readFileSync(new URL('../../policy.schema.json', import.meta.url), 'utf8'));
  expect(published).toEqual(z.toJSONSchema(policyFileSchema, { io: 'input', target: 'draft-7' }));
});

test('a policy typed with capitals reads like a clean one', () => {
  const typed = `Version: v1
Mode: Observe
Exchange_Rates: { usd: 7 cny }
Tools: { refund: { Risk: WRITE, Data_Level: p2 } }
Roles: { support: { Data_Level: p1 } }
Rules: [{ ID: a, Stage: Output, Outcome: Deny }]`;
  const clean = typed.toLowerCase().replace(/usd|cny|p\d/g, (word) => word.toUpperCase());
  expect(parsePolicy(typed).data).toEqual(parsePolicy(clean).data);
});
