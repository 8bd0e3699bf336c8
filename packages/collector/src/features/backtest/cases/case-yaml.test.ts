import { expect, test } from 'vitest';
import { parseCases } from './case-file.ts';
import { caseYaml } from './case-yaml.ts';

test.each([
  '<<',
  'a\n- expect: allow',
  '---\n...',
  '*a',
  '!!js x',
  '# a',
  'a\r\nb',
  '\u0085\u2028',
  '\0',
  '1e3',
  'null',
])('the text %j of a trace stays text in a case', (text) => {
  const saved = { tool: 'pay', args: { [text]: { to: text } }, request: text, expect: 'deny' };
  expect(parseCases(caseYaml(saved), 'cases.yaml')).toEqual([{ ...saved, stage: 'tool' }]);
});
