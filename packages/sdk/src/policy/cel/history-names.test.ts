import { expect, test } from 'vitest';
import { parsePolicy } from '../parse-policy.ts';

const parsing = (when, options) => () =>
  parsePolicy({ tools: { lookup: { risk: 'read' } }, rules: [{ id: 'r', when, outcome: 'deny' }] }, options);

test.each([
  ["origin(args.to) == 'untrusted'", undefined, 'No origin is named "untrusted"'],
  ["'User' != origin(args.to)", undefined, 'No origin is named "User"'],
  ["origin(args.to) in ['none', 'web']", [], 'No origin is named "web"'],
  ["calls.exists(c, c.tool == 'lookpu')", [], '"lookpu" is not listed under tools'],
  ["calls.all(c, c.tool in ['lookup', 'pay'])", [], '"pay" is not listed under tools'],
  ["calls.exists(c, c.name == 'lookup')", [], 'An earlier call has no field "name"'],
])('%s is refused', (when, functions, problem) => {
  expect(parsing(when, { functions })).toThrow(problem);
});

test.each([
  ["origin(args.url) == 'example.com'", undefined],
  ["origin(args.url) == 'untrusted' && size(calls) > 0", ['origin']],
  ["calls.exists(c, c.tool == 'lookup' && c.args.items.exists(c, c.tool == 'saw' && c.name == 'a'))", []],
  ["args.steps.exists(calls, calls.exists(c, c.name == 'a'))", []],
])('%s loads', (when, functions) => {
  expect(parsing(when, { functions })).not.toThrow();
});
