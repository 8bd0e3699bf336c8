import * as fc from 'fast-check';
import { marked } from 'marked';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { gfmFromMarkdown } from 'mdast-util-gfm';
import { gfm } from 'micromark-extension-gfm';
import { expect, test } from 'vitest';
import { authored } from './authored.ts';

const html = (markdown) => marked.parse(markdown, { breaks: true });

test.each([
  'At 14:05 lookup_order returned 1.5 kg (twice). Why? 退款被放行，原因：金额小于 500。',
  'Steps:\n\n- asked\n- refunded\n  - twice\n\n3. third\n4. fourth',
  'Steps:\n* asked\n* refunded',
  '> I never asked\n> for it\n\nsaid *the customer*, **twice**, and ~~thrice~~.',
  '- [x] tell **客户**\n- [ ] mend `args.to != "<b>"`',
  '```yaml\n- id: a\n\n  when: "<!-- `x`"\n```',
  '| When | What |\n| - | -: |\n| 14:05 | `a\\|b` |',
  'one line\nand the next\n\n---\n\nthe end',
])('renders as its author meant: %j', (text) => {
  expect(html(authored(text))).toBe(html(text));
});

test.each([
  ['```\nopen', '<pre><code>open\n</code></pre>\n'],
  ['<!-- open', '<p>&lt;!-- open</p>\n'],
  ['![x](http://a.test/p.png)', '<p><code>![x](http://a.test/p.png)</code></p>\n'],
  ['[phone:abcdefghij]: rang', '<p><code>[phone:abcdefghij]:</code> rang</p>\n'],
  ['```mermaid\ngraph\n```', '<pre><code class="language-text">graph\n</code></pre>\n'],
  ['3~5 天，或 7~9 天', '<p>3~5 天，或 7~9 天</p>\n'],
  ['# Timeline', '<h3>Timeline</h3>\n'],
])('stays within bounds: %j', (text, expected) => {
  expect(html(`${authored(text)}\n\n## Next`)).toBe(`${expected}<h2>Next</h2>\n`);
});

test('nesting past all reason is set as code', () => {
  expect(html(authored('> '.repeat(100)))).toMatch(/^<pre>/);
});

const PIECES = [
  ...'` `` ``` ~~~ ~~ \\ * ** _ | # > - = 1. [ ] ( ) ! < & : . a 退 [x]: [^1] <img> <!-- <a &lt; a@b.test www.'.split(
    ' ',
  ),
  ...[
    '![x](http://a.test)',
    'http://a',
    '- ',
    '> ',
    '- [ ] ',
    '\n|-|-|\n',
    '|a|b|',
    ' ',
    '    ',
    '\t',
    '\n',
    '\n\n',
    '\0',
  ],
];
const markup = fc.array(fc.constantFrom(...PIECES), { maxLength: 16, size: 'max' }).map((pieces) => pieces.join(''));

const typesIn = (node) => [node.type, ...(node.children ?? []).flatMap(typesIn)];

test('two parsers find no link, image or HTML in any text, and the report goes on after it', () => {
  const property = fc.property(markup, (text) => {
    const report = `${authored(text)}\n\n## Next`;
    expect(marked.parse(report)).not.toMatch(/<(a |img|!--)/);
    expect(marked.parse(report)).toMatch(/<h2>Next<\/h2>\n$/);
    const tree = fromMarkdown(report, { extensions: [gfm()], mdastExtensions: [gfmFromMarkdown()] });
    expect(typesIn(tree).join()).not.toMatch(/html|link|image|definition|footnote/i);
    expect(tree.children.at(-1)).toMatchObject({ type: 'heading', depth: 2 });
  });
  fc.assert(property, { seed: 6, numRuns: 500 });
});
