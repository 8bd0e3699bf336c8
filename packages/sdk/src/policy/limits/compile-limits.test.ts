import { expect, test } from 'vitest';
import { parsePolicy } from '../parse-policy.ts';

const HEAD = 'tools:\n  refund: { risk: write }\nlimits:\n  - id: a\n';
const limit = (...lines) => HEAD + lines.map((line) => `    ${line}\n`).join('');
const counting = (...lines) => limit('per: session', 'max: 3', ...lines);

test.each([
  [counting('tool: refnd'), 'p:7: limits[0].tool: "refnd" is not listed under tools'],
  [counting('window: 367d'), 'p:7: limits[0].window: A window can be 366d at most'],
  [counting('window: 1 month'), 'p:7: limits[0].window: Months and years vary'],
  [counting('outcome: allow'), 'p:7: limits[0].outcome: Invalid option'],
  [counting('sum: arg.amount'), 'p:7: limits[0].sum: Unknown name "arg"'],
  [counting('sum: size(calls)'), 'p:7: limits[0].sum: Unknown name "calls"'],
  [counting('sum: args.a +'), 'p:7: limits[0].sum: Bad expression at column 8'],
  [counting('when: vip(user)'), 'p:7: limits[0].when: Unknown function "vip"'],
  [counting('windows: 1h'), 'p:7: limits[0].windows: Unknown key. Did you mean window?'],
  ...['tool', 'when', 'sum', 'window'].map((key) => [counting(`${key}:`), `p:7: limits[0].${key}: This is empty`]),
  [limit('per: session', 'max:'), 'p:6: limits[0].max: This is empty'],
  [limit('per: session', 'max: -1'), 'p:6: limits[0].max: Expected a number from 0'],
  [limit('per: session', 'max: 500 CNY'), 'p:6: limits[0].max: Expected a plain number'],
  [limit('per: session', 'max: 1,500'), 'p:6: limits[0].max: 1,500 is ambiguous. Write 1500 or 1.5'],
  [limit('per: session', 'max: 2.5'), 'p:6: limits[0].max: With no sum a limit counts calls'],
  [limit('per: user', 'max: 3'), 'p:4: limits[0].window: A limit per user needs a window'],
  [limit('max: 3'), 'p:4: limits[0].per: Invalid option'],
  [`${counting()}  - { id: a, per: session, max: 1 }`, 'p:7: limits[1].id: Another limit has the id "a"'],
  [`${counting()}rules: [{ id: a, outcome: deny }]`, 'p:4: limits[0].id: A rule has the id "a" too'],
  [
    `${counting()}environments: { e: { rules: [{ id: a, outcome: deny }] } }`,
    'p:7: environments.e.rules[0].id: A limit',
  ],
  ['tools:\n  page:\n    risk: read\n    untrusted:', 'p:4: tools.page.untrusted: This is empty'],
  ['sources:\n  memories:\n    untrusted:', 'p:3: sources.memories.untrusted: This is empty'],
  ['sources:\n  memories:', 'p:2: sources.memories: This is empty'],
  [
    'rules:\n  - { id: a, when: "origin() == 1", outcome: deny }',
    'p:2: rules[0].when: The number of arguments of origin',
  ],
  [
    'sources: { documents: { untrusted: false } }\nrules:\n  - { id: a, when: untrusted(args.to), outcome: deny }',
    'p:3: rules[0].when: untrusted() can never be true',
  ],
])('refuses %j', (text, message) => {
  expect(() => parsePolicy(text, { fileName: 'p', functions: [] })).toThrow(message);
});

test.each(['1,000', '"1000"', '1_000', '1,000.00', '１０００'])(
  'a policy typed freely, with max: %s, reads like a clean one',
  (max) => {
    const typed = `Tools: { page: { Risk: Read, Untrusted: "Yes" } }
Sources: { Memories: { Untrusted: TRUE } }
Limits:
  - ID: 7
    Sum: args.amount
    Per: User
    Window: 24 hours
    Max: ${max}
    Outcome: Escalate
    Reason:`;
    const clean = `tools: { page: { risk: read, untrusted: true } }
sources: { memories: { untrusted: true } }
limits: [{ id: "7", sum: args.amount, per: user, window: 1d, max: 1000, outcome: escalate }]`;
    expect(parsePolicy(typed).version).toBe(parsePolicy(clean).version);
  },
);

test('a policy with no limits or marks has the version that 0.1.0 gave it', () => {
  const text =
    'tools: { a: { risk: read } }\nrules: [{ id: r, outcome: deny }]\nenvironments: { e: { mode: observe } }';
  expect(parsePolicy(text).version).toBe('7e521ff0cba6');
});
