import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { kinds, spanWith, testRedactor } from '../../../../../../../test/fixtures/redaction/testing.ts';

const redactor = testRedactor();
const file = new URL('../../../../../../../test/fixtures/redaction/prose-names.txt', import.meta.url);

test.each(readFileSync(file, 'utf8').trim().split('\n'))('only what stands in «» is hidden: %s', (line) => {
  const output = redactor.text(line.replace(/[«»]/g, ''));
  expect(kinds(output)).toBe(line.replace(/«.*?»/g, '<name>'));
  expect(redactor.text(output)).toBe(output);
});

test('a name has one marker with or without a key, and a search for it finds that', () => {
  const marker = redactor.attribute('customer.full_name', 'Omar Davis');
  expect(redactor.text("Omar Davis's bag")).toBe(`${marker}'s bag`);
  expect(redactor.markersFor('omar davis')).toContain(marker);
});

test('agents, tools, rules, tags and ids keep names that look like those of people', () => {
  const keys = ['gen_ai.agent.name', 'gen_ai.tool.name', 'gen_ai.request.model', 'decision.verdict.rule', 'session.id'];
  for (const name of ['Sarah Miller', '王小明']) {
    const attributes = Object.fromEntries(
      [...keys, 'decision.handoff.to', 'decision.tag.desk'].map((key) => [key, name]),
    );
    const span = redactor.span(spanWith({ ...attributes, 'input.value': name }, { name: `invoke_agent ${name}` }));
    expect(redactor.span(spanWith({}, { name })).name).toBe(name);
    expect(span.name).toBe(`invoke_agent ${name}`);
    expect(span.attributes).toEqual({ ...attributes, 'input.value': expect.stringMatching(/^\[name:/) });
  }
});

test.each([
  '{"role":"assistant","name":"Sarah Miller","content":"Hello"}',
  '{"name":"Sarah Miller","price":80,"brand":"Emma Clark","city":"Mary Esther","商品名称":"张伟"}',
])('%s is kept', (text) => {
  expect(redactor.text(text)).toBe(text);
});

test('the allow list keeps a name that the lexicon takes for a person', () => {
  const allowing = testRedactor({ allow: ['Emma Clark'] });
  expect(kinds(allowing.text('Emma Clark bags for Omar Davis'))).toBe('Emma Clark bags for <name>');
});
