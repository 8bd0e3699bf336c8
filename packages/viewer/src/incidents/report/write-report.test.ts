import * as fc from 'fast-check';
import { marked } from 'marked';
import { afterEach, expect, test } from 'vitest';
import { language } from '../../i18n/language.ts';
import { code, codeBlock, inline } from './markdown.ts';
import { MAX_TIMELINE_STEPS } from './timeline.ts';
import { writeReport } from './write-report.ts';

const AT = '2026-12-01T08:00:00.000Z';
const REPLAY = 'http://navlog.test/sessions/s';

/** A session that has `text` wherever a trace can put text, and `written` wherever a person can. */
function sourceWith(text, written = '') {
  const base = { startedAt: AT, durationMs: 5, subAgent: { name: text, depth: 1 } };
  const steps = [
    { kind: 'input', text },
    { kind: 'plan', summary: text, items: [{ status: 'done', title: text }] },
    { kind: 'model', model: text, usage: null, error: text },
    { kind: 'verdict', outcome: 'deny', enforced: true, tool: text, rule: text, reason: text, policyVersion: text },
    { kind: 'approval', outcome: 'rejected', approver: text, comment: text, tool: text },
    { kind: 'tool', name: text, arguments: text, result: text, error: text },
    { kind: 'memory', operation: 'write', key: text, value: text, source: text },
    { kind: 'other', type: 'span', name: text, error: text },
    { kind: 'answer', text },
  ].map((step, index) => ({ ...base, ...step, id: `s${index}` }));
  const turn = {
    ...{ traceId: 't', startedAt: AT, durationMs: 50, status: 'failed', error: text, warnings: ['wrong_clock'], steps },
    ...{ agent: text, user: text, environment: text, tags: { [text]: text }, cost: { [text]: 2 }, unpricedCalls: 1 },
    usage: { inputTokens: 10, outputTokens: 2 },
    findings: [{ kind: 'ran_despite_verdict', stepIds: ['s5'], facts: { tool: text, rule: text, outcome: 'deny' } }],
  };
  const pins = [...steps, { id: 'gone' }].map(({ id }) => ({ traceId: 't', stepId: id, note: written }));
  const incident = {
    title: text,
    summary: written,
    remedy: written,
    cause: 'bypassed',
    createdBy: text,
    createdAt: AT,
    pins,
  };
  const source = { from: 'tool', via: 'result', name: text, untrusted: true, traceId: 't', stepId: 's5' };
  const values = [{ path: text, value: text, ...source }];
  const origins = { t: { calls: [{ stepId: 's5', values }], stopped: [{ stepId: 's3', values }] } };
  return { id: text, turns: [turn], origins, incident };
}

const report = (source) => writeReport(source, () => REPLAY);

/** Every element that a renderer makes of some Markdown, apart from those that only carry text. */
function structureOf(markdown) {
  const found = [];
  marked.walkTokens(marked.lexer(markdown), ({ type, href }) => {
    if (!['text', 'escape', 'codespan', 'code', 'paragraph', 'br', 'space'].includes(type)) found.push(href ?? type);
  });
  return found;
}

function textOf(markdown) {
  let text = '';
  marked.walkTokens(marked.lexer(markdown), (token) => {
    if (!token.tokens) text += token.text ?? '';
  });
  return text;
}

const PIECES = [
  ...'` `` ``` ~~~ \\ * ** _ __ ~ | # > - + = === --- 1. 1) [ ] ( ) ! < & : $ @ { a 退 7 . [x]: [^1] [ ]'.split(' '),
  ...['![x](http://a.test/p.png)', '[x](javascript:a())', '<img src=x>', '<!--', '&lt;', '<http://a.test>'],
  ...['http://a.test', 'www.a.test', 'a@b.test', 'ftp://a', '|-|-|', '[phone:abcdefghij]'],
  ...[' ', '    ', '\t', '\n', '\n\n', '\r', '\u202e', '\u2028', '\u00a0', '\0'],
];
const markup = fc.array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 10 }).map((pieces) => pieces.join(''));
const squeeze = (text) => text.replace(/\s/g, '');

afterEach(() => {
  language.value = 'en';
});

test('any text is rendered as that text, and as nothing else', async () => {
  const property = fc.property(markup, fc.constantFrom(code, codeBlock, inline), (text, write) => {
    expect(structureOf(write(text))).toEqual([]);
    const spelled = text.replace('\u202e', '\\u202e');
    if (!/[\0\u2028]|\u202e.*\u202e/s.test(text)) expect(squeeze(textOf(write(text)))).toBe(squeeze(spelled));
  });
  await fc.assert(property, { seed: 6, numRuns: 4000 });
});

test.each(['en', 'zh'])('markup anywhere in a session adds nothing to the report in %s', async (chosen) => {
  language.value = chosen;
  const plain = structureOf(report(sourceWith('plain')));
  expect(plain).toContain(REPLAY);
  const property = fc.property(markup, (text) => {
    fc.pre(text.trim() !== '');
    expect(structureOf(report(sourceWith(text)))).toEqual(plain);
  });
  await fc.assert(property, { seed: 6, numRuns: 150 });
});

test('a write-up and its notes keep their lists and quotes, and an open fence ends with them', () => {
  const html = marked.parse(report(sourceWith('x', '- one\n- *two*\n\n> said\n\n```\nopen')));
  const written =
    '<ul><li>one</li><li><em>two</em></li></ul><blockquote><p>said</p></blockquote><pre><code>open</code></pre>';
  expect(html.replaceAll('\n', '')).toContain(`<h2>What happened</h2>${written}<h2>Cause</h2>`);
  expect(html.replaceAll('\n', '')).toContain(`<blockquote>${written}</blockquote>`);
  expect(html).toContain('<h2>Timeline</h2>');
});

test('a verdict says what was at stake, where it is pinned and in the timeline', () => {
  const source = sourceWith('x');
  expect(report(source)).not.toContain('At stake');
  source.turns[0].steps[3].stake = { amount: 1840.5, currency: 'CNY' };
  expect(report(source)).toMatch(/\*\*At stake:\*\* `\D+1,840\.50`.*## Timeline.*At stake: `\D+1,840\.50`/s);
});

test('the labels of the Chinese report are rendered as bold', () => {
  language.value = 'zh';
  const html = marked.parse(report(sourceWith('退款')));
  expect(html).toContain('<h2>时间线</h2>');
  expect(html).not.toContain('**');
});

test('what other renderers would take for an address is set as code', () => {
  expect(inline('see *www.=x, a.test, shop.рф and @team')).toBe('see `*www.=x,` `a.test,` `shop.`рф and `@team`');
});

test('ordinary prose is left as it was written', () => {
  const text = 'At 14:05 lookup_order returned 1.5 kg (twice). Why? 退款被放行，原因：金额小于 500。';
  expect(inline(text)).toBe(text);
});

test('a long session keeps to the steps that stand out, and says so', () => {
  const { turns } = sourceWith('x');
  const quiet = Array.from({ length: MAX_TIMELINE_STEPS }, (_, id) => ({ ...turns[0].steps[0], id: `q${id}` }));
  const text = report({
    id: 's',
    origins: {},
    turns: [{ ...turns[0], findings: [], steps: [...quiet, turns[0].steps[3]] }],
  });
  expect(text).toMatch(/^# Session report\n/);
  expect(text).toContain('leaves out 1,000 steps');
  expect(text.match(/^- \d.*/gm)).toEqual([expect.stringContaining('**Blocked**')]);
});
