import { expect, test } from 'vitest';
import { z } from 'zod';
import { durationSchema } from './duration.ts';
import { parseYaml } from './parse-yaml.ts';

const schema = z.strictObject({
  name: z.string().default('none'),
  alerts: z.array(z.strictObject({ id: z.string(), window: durationSchema.optional() })).optional(),
});
const read = (text) => parseYaml(text, schema, 'a.yaml');

test.each([
  ['plain', 'name: 退款\nalerts:\n  - { id: a, window: 1.5m }\n'],
  ['BOM, CRLF and blank lines', '\uFEFF\r\nname: 退款\r\n\r\nalerts:\r\n  - { id: a, window: 1.5m }\r\n\r\n'],
  ['BOM before a key', '\uFEFFname: 退款\nalerts: [{ id: a, window: 90s }]'],
  ['keys in any case', 'Name: 退款\nALERTS: [{ ID: a, Window: 90s }]'],
  ['JSON with tabs', '\uFEFF{\r\n\t"name": "退款",\r\n\t"alerts": [{ "id": "a", "window": "90s" }]\r\n}'],
])('reads %s', (_, text) => {
  expect(read(text)).toEqual({ name: '退款', alerts: [{ id: 'a', window: 90_000 }] });
});

test('fixed choices may be in any case, and free names keep theirs', () => {
  const choices = z.strictObject({
    tools: z.record(z.string(), z.strictObject({ level: z.enum(['P1', 'P2']), note: z.string() })),
    kinds: z.partialRecord(z.enum(['email']), z.boolean()),
    channel: z.discriminatedUnion('type', [
      z.strictObject({ type: z.literal('slack'), language: z.enum(['en', 'zh']) }),
      z.strictObject({ type: z.literal('wecom') }),
    ]),
  });
  const text =
    'Tools: { getOrder: { Level: p1, note: P2 } }\nkinds: { Email: true }\nchannel: { Type: Slack, language: ZH }';
  expect(parseYaml(text, choices, 'a.yaml')).toEqual({
    tools: { getOrder: { level: 'P1', note: 'P2' } },
    kinds: { email: true },
    channel: { type: 'slack', language: 'zh' },
  });
});

test('an empty file gives the defaults', () => {
  expect(read('# nothing yet\n')).toEqual({ name: 'none' });
});

test.each([
  ['alerts:\n  - id: a\n    window: 10\n', 'a.yaml:3: alerts[0].window: Expected a duration'],
  ['alerts:\r\n  - id: a\r\n    window: 0s\r\n', 'a.yaml:3: alerts[0].window: A duration must be at least 1ms'],
  ['name: x\nalerts:\n  - window: 1s\n    ident: a\n', 'a.yaml:4: alerts[0].ident: Unknown key'],
  ['name: x\nName: y\n', 'a.yaml:2: Name: Unknown key'],
  ['name: x\nalerts:\n  - window: 1s\n', 'a.yaml:3: alerts[0].id: This key is required'],
  ['name: x\nname: y\n', 'a.yaml:2: Map keys must be unique'],
  ['name: x\nalerts: [\n', 'a.yaml:3: '],
  ['name: x\n---\nname: y\n', 'a.yaml:2: A second document begins here'],
  ['name: *nowhere\n', 'a.yaml: Unresolved alias'],
  ['name: !owns(x)\n', 'a.yaml:1: Unresolved tag: !owns(x). Put text that begins with ! in quotes'],
  ['- 1\n', 'a.yaml:1: Invalid input: expected object'],
])('names the place of the mistake in %j', (text, message) => {
  expect(() => read(text)).toThrow(message);
});
