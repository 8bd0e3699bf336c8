import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { parsePolicy } from './parse-policy.ts';

const read = (text) => parsePolicy(text, { fileName: 'p.yaml' });
const CLEAN = 'mode: observe\ntools:\n  a: { risk: read }\n';
const when = (condition) => `rules:\n  - id: a\n    outcome: deny\n    when: ${condition}`;

test.each([
  `${CLEAN}---\n`,
  `---\n${CLEAN}--- # end\n\n# more to come\n`,
  `\`\`\`yaml\n${CLEAN}\`\`\`\n`,
  `\uFEFF\`\`\`\n${CLEAN}---\n\`\`\``.replaceAll('\n', '\r\n'),
  CLEAN.replaceAll('\n', '\r'),
])('%j is read, and kept as YAML', (text) => {
  expect(read(text).data).toEqual(read(CLEAN).data);
  expect(parse(read(text).source)).toEqual(parse(CLEAN));
});

test.each([
  ['mode：enforce', 'p.yaml:1: ： only looks like : here'],
  ['approvals:\n  timeout：15m', 'p.yaml:2: ： only looks like :'],
  ['# 注意：\ntools:\n  a: { risk: write，timeout: 10s }', 'p.yaml:3: ， only looks like ,'],
  ['version: a\nmode:\u00a0enforce', 'p.yaml:2: U+00A0 only looks like a space'],
  ['mode\u00a0: enforce', 'p.yaml:1: U+00A0 only looks like a space'],
  ['tools:\n\u3000a: { risk: read }', 'p.yaml:2: U+3000 only looks like a space'],
  [when('args.to == “x”'), 'p.yaml:4: rules[0].when: Bad condition at column 12: “ only looks like "'],
  [when('has（args.to)'), 'column 4: （ only looks like ('],
  ['version: a # note\rmode: observe\r', 'p.yaml: Its lines end in CR alone'],
  ['```yaml\nmode: observe\nmoed: a\n```', 'p.yaml:3: moed: Unknown key. Did you mean mode?'],
  ['roles: { a: { allowedTools: [] } }', 'roles.a.allowedTools: Unknown key. Did you mean allowed_tools?'],
  ['budgets: { turn: { tokens: 8,000 } }', 'turn.000: Unknown key. Inside { } a comma ends the value'],
  ['rules:\n  - id: a\n    reason: |\n      注意：太多\n    message: 抱歉，原因：太多', 'rules[0].outcome: '],
])('the mistake in %j is named', (text, message) => {
  expect(() => read(text)).toThrow(message);
});

test('text may hold any punctuation', () => {
  const [rule] = read(`${when("args.to == '“甲”，乙' // （丙）")}\n    reason: 注意：太多，不行`).data.rules;
  expect(rule).toMatchObject({ when: "args.to == '“甲”，乙' // （丙）", reason: '注意：太多，不行' });
});
