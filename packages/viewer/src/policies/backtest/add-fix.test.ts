import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { addFix } from './add-fix.ts';

const WHEN = 'has(args.to) && untrusted(args.to)';
const planted = (name, via = 'result', tool = 'pay') =>
  ({ id: '1', kind: 'untrusted_value', tool, path: 'to', when: WHEN, sources: [{ via, name }], calls: [] }) as never;
const fixed = (source, fix = planted('read_page')) => addFix(source, fix);
const beforeRules = ({ source }) => source.slice(0, source.indexOf('rules:'));

test.each([
  ['tools:\n  read_page: { risk: read } # web\n', 'tools:\n  read_page: { risk: read, untrusted: true } # web\n'],
  [
    'tools:\n  read_page:\n    risk: read # web\n\n  pay: { risk: write }\n',
    'tools:\n  read_page:\n    risk: read # web\n    untrusted: true\n\n  pay: { risk: write }\n',
  ],
  ['Tools:\n  read_page: { Untrusted: false }\n', 'Tools:\n  read_page: { Untrusted: true }\n'],
  ['tools:\n  read_page: { untrusted: true }\n', 'tools:\n  read_page: { untrusted: true }\n'],
  [
    'tools:\n  "read_*": { risk: read }\n',
    'tools:\n  "read_*": { risk: read }\n  read_page:\n    risk: read\n    untrusted: true\n',
  ],
  [
    'tools:\n  a: &r { risk: read }\n  read_page: *r\n',
    'tools:\n  a: &r { risk: read }\n  read_page: { risk: read, untrusted: true }\n',
  ],
])('marks the source in %j', (source, expected) => {
  const addition = fixed(source);
  expect([beforeRules(addition), addition.byHand]).toEqual([expected, []]);
  expect(parse(addition.source).rules).toEqual([
    { id: 'untrusted-pay-to', tool: 'pay', when: WHEN, outcome: 'deny', reason: expect.any(String) },
  ]);
  expect(fixed(addition.source).source).toBe(addition.source);
});

test.each(['mode: observe\n', 'tools:\n  read_page: &r { risk: read }\n  lookup: *r\n'])(
  'does not change what %j says of other tools',
  (source) => {
    const addition = fixed(source);
    expect(beforeRules(addition)).toBe(source);
    expect(addition.byHand.map((text) => parse(text))).toEqual([
      { tools: { read_page: { risk: 'read', untrusted: true } } },
    ]);
  },
);

test('marks memories, and documents only where the policy trusts them', () => {
  const sourcesOf = (source, via) => parse(fixed(source, planted('notes', via)).source).sources;
  expect(sourcesOf('', 'memory')).toEqual({ memories: { untrusted: true } });
  expect(sourcesOf('', 'document')).toBeUndefined();
  expect(sourcesOf('sources: { documents: { untrusted: false } }', 'document')).toEqual({
    documents: { untrusted: true },
  });
});

test.each(['rules:\n  - id: old\n', 'rules: [{ id: old }]'])('a name from a trace stays text in %j', (source) => {
  const tool = 'pay }]\nmode: observe\n# &a *b';
  const data = parse(fixed(source, planted('', 'document', tool)).source);
  expect([Object.keys(data), data.rules.length, data.rules[0].tool]).toEqual([['rules'], 2, tool]);
});

test('adds a limit for a split amount', () => {
  const limit = {
    tool: 'refund',
    when: 'args.amount <= 300',
    sum: 'args.amount',
    per: 'user',
    window: '24h',
    max: 300,
    outcome: 'escalate',
  };
  const { source } = fixed('# Ours\nmode: observe # for now\n', {
    kind: 'split_amount',
    path: 'amount',
    ...limit,
  } as never);
  expect(source).toMatch(/^# Ours\nmode: observe # for now\nlimits:\n/);
  expect(parse(source).limits).toEqual([{ id: 'total-refund-amount', ...limit }]);
});
