import { applyLimits, claimsOf, evaluate, parsePolicy } from '@navlog/sdk/policy';
import { expect, test } from 'vitest';
import { reasonIn } from '../../../model/reasons.ts';
import { wordMistake } from './word-mistake.ts';

const when = (condition) => JSON.stringify({ rules: [{ id: 'a', when: condition, outcome: 'deny' }] });
const tool = (settings) => `tools: { a: { risk: read, ${settings} } }`;
const limit = (settings) => `limits: [{ id: a, per: session, ${settings} }]`;
const expires = (date) => `roles: { a: {} }\ngrants: [{ role: a, tool: t, expires: ${date} }]`;

function mistakeIn(source) {
  try {
    parsePolicy(source);
  } catch (error) {
    return wordMistake(error);
  }
}

test('a mistake names its line, column and key in both languages', () => {
  expect(mistakeIn('rules:\n  - id: x\n    outcome: maybe')).toEqual({
    en: expect.stringMatching(/^policy:3: rules\[0\].outcome: Invalid option.* \(line 3, column 5\)$/),
    zh: 'policy:3: rules[0].outcome：只能是 allow、deny、escalate 之一（第 3 行第 5 列）',
  });
});

test.each([
  ['', '策略是空的'],
  ['a: 1\na: 2', '这个键重复了（第 2 行第 1 列）'],
  ['tools:\n\ta: 1', '制表符'],
  ['mode: "a', '缺少引号'],
  ['mode: a: b', '含冒号的文本要加引号'],
  ['mode: *a', '别名 *a'],
  ['- 1', '应为“键: 值”形式的映射'],
  ['moed: observe', 'moed：没有这个键'],
  ['rules: [{ outcome: deny }]', 'id：此项必填'],
  ['timeZon: UTC', '是不是想写 timezone'],
  ['mode：enforce', '此处的 ： 应为半角的 :（第 1 行第 5 列）'],
  ['mode:\u00a0enforce', 'U+00A0 不是普通空格'],
  ['version: a # b\rmode: observe', '只用 CR 换行'],
  ['mode: observe\n---\nversion: a', '只能有一份文档'],
  ['budgets: { turn: { tokens: 8,000 } }', '去掉数字中的逗号'],
  ['budgets: { turn: { cost: ¥2 } }', '有歧义，请写成 2 CNY 或 2 JPY'],
  ['approvals: { sample: half }', '应为比例'],
  [tool('timeout: 1 month'), '请写成天数'],
  [`timezone: Europe/Paris\n${expires('2027-03-28 02:30')}`, 'Europe/Paris 调整时钟'],
  [when('args.a == “x”'), '第 11 个字符处有误：此处的 “ 应为半角的 "'],
  ['rules: 5', '应为列表'],
  ['roles:', '此处为空'],
  ['version: [a]', '应为文本'],
  ['timezone: Beijing', 'IANA 时区'],
  ['exchange_rates: { dollar: 7 CNY }', '货币代码，如 USD'],
  ['approvals: { sample: 2 }', '不能超过 1'],
  ['budgets: { turn: { tokens: -1 } }', '不能少于 0'],
  ['budgets: { turn: { tokens: many } }', '不带单位'],
  ['budgets: { turn: { cost: 2 } }', '金额加货币代码'],
  [tool('timeout: 5'), '应为时长'],
  [tool('timeout: 0s'), '至少为 1ms'],
  [tool('data_level: high'), 'P0（公开）'],
  [tool('value: 5'), '应写成 { amount'],
  [tool('value: { amount: [], currency: CNY }'), '0 到一万亿之间'],
  [tool('value: { amount: "args.a +", currency: CNY }'), '第 8 个字符处有误：无法解析从“+”开始的部分。应为数字'],
  [tool('value: { amount: "price(args)", currency: CNY }'), '应用函数“price”'],
  [tool('value: { amount: 1, currency: yuan }'), '没有“yuan”这个名称'],
  [tool('value: { amount: 1, currency: [] }'), 'args.currency 这样的表达式'],
  [expires('soon'), '这样的日期'],
  [expires('1960-01-01'), '1970'],
  [expires('01/02/2027'), '有歧义，请写成 2027-02-01 或 2027-01-02'],
  ['grants: [{ role: a, tool: t, expires: 2027-01-01 }]', '没有名为“a”的角色'],
  ['tools: {}\nrules: [{ id: a, tool: b, outcome: deny }]', '没有列出“b”'],
  ['rules: [{ id: a, tool: [], outcome: deny }]', '不能为空'],
  ['rules: [{ id: a, tool: {}, outcome: deny }]', '应为一个值'],
  ['rules: [{ id: a, message: [], outcome: deny }]', '{ en, zh }'],
  ['rules: [{ id: a, outcome: deny }, { id: a, outcome: deny }]', '另一条规则'],
  ['rules: [{ id: a, stage: input, tool: b, outcome: deny }]', '不能指定 tool'],
  [limit('max: -1'), '0 到一万亿之间'],
  [limit('max: 1.5'), '必须是整数'],
  [limit('max: 1, window: 400d'), '最长为 366d'],
  [limit('max: 1, sum: price(args)'), 'sum 不能调用函数“price”'],
  [limit('max: 1, sum: args.a +'), '第 8 个字符处有误'],
  [limit('max: 1 }, { id: a, per: session, max: 1'), '另一条限额'],
  ['limits: [{ id: a, per: user, max: 1 }]', '必须指定 window'],
  [`${limit('max: 1')}\nrules: [{ id: a, outcome: deny }]`, '一条规则的 id 也是'],
  [`${limit('max: 1')}\nenvironments: { e: { rules: [{ id: a, outcome: deny }] } }`, '一条限额的 id 也是'],
  [
    'sources: { documents: { untrusted: false } }\nrules: [{ id: a, when: untrusted(args), outcome: deny }]',
    '信任所有来源',
  ],
  [when("origin(args.to) in ['none', 'untrusted']"), '没有名为“untrusted”的来源'],
  [when('calls.exists(c, c.result.ok)'), '没有“result”字段'],
  [when('args.a = 1'), '第 8 个字符处有误：无法解析从“=”开始的部分'],
  [when('(args.a'), '还没有写完，缺少 )'],
  [when('if'), '保留字'],
  [when('arg.a'), '没有“arg”这个名称'],
  [when("args.a.includes('x')"), '没有“includes”这个方法'],
  [when('args.a.substring()'), '需要 1 或 2 个参数，而不是 0 个'],
  [when('has(args)'), 'has 的参数'],
  [when('!!args.a'), '不起转换作用'],
  [when('A{}'), '不能构造 A'],
  [when('99999999999999999999u > 1u'), '超出了 uint'],
  [when('[1].all(args, .args.a)'), '宏的变量'],
  [when("args.a.matches('(')"), '正则表达式'],
  [when("args.a.matches('\\d')"), '\\d 不是有效的转义'],
  [when("args.a.matches('\\b')"), '退格符'],
])('the mistake in %j is told in Chinese', (source, chinese) => {
  const { zh } = mistakeIn(source);
  expect(zh).toContain(chinese);
  expect(zh.replace("'a-b' in args", '').replace('true 或 false', '')).not.toMatch(/[a-z]{2,} [a-z]{2,} [a-z]{2,}/i);
});

test.each([
  [when('args.ammount > 1'), '规则 a 无法求值：缺少 args.ammount'],
  [when('owns(args)'), '规则 a 无法判定：它需要应用函数 owns 的结果'],
  [when('size(calls) > 1'), '规则 a 无法判定：它需要会话的历史，而当前没有历史可用'],
  ['{}', '没有规则匹配，因此采用 read 风险的默认结果'],
  ['tools: {}', '策略没有列出工具 t'],
  ['roles: { r: { allowed_tools: [] } }', 't 不在角色 r 可用的工具之列'],
])('the reason that %j gives is told in Chinese', (source, chinese) => {
  const facts = {
    stage: 'tool',
    tool: 't',
    args: {},
    context: { time: '2027-01-01T00:00:00Z', risk: 'read', role: 'r' },
  };
  expect(reasonIn('zh', evaluate(parsePolicy(source), facts, { replay: true }).reason)).toBe(chinese);
});

test.each([
  ['per: user, window: 24h, sum: args.n, max: 500', '450', '这次调用会超出限额：每位用户 24h 内最多 500，已用 450'],
  ['per: session, max: 3', '3', '这次调用会超出限额：每个会话最多 3 次调用，已用 3'],
  ['per: agent, window: 7d, max: 1', '1', '这次调用会超出限额：每个智能体 7d 内最多 1 次调用，已用 1'],
  ['per: session, sum: -args.n, max: 1', '0', '限额 a 无法求值：数额为负数'],
  ['per: session, max: 1', undefined, '限额 a 无法判定：它需要此前各次调用的数额，而其中有些未知'],
])('the reason of the limit { %s } is told in Chinese', (terms, used, chinese) => {
  const policy = parsePolicy(`limits: [{ id: a, ${terms} }]`);
  const context = { time: '2027-01-01T00:00:00Z', risk: 'read', user: { id: 'u' }, session: 's', agent: 'shop' };
  const facts = { stage: 'tool', tool: 't', args: { n: 100 }, context };
  expect(reasonIn('zh', applyLimits(evaluate(policy, facts), claimsOf(policy, facts), [used]).reason)).toBe(chinese);
});
