import { readdirSync, readFileSync } from 'node:fs';
import { createPriceBook, pricesSchema } from '@navlog/sdk/pricing';
import { describe, expect, test } from 'vitest';
import { isPresent } from '../../../../../test/fixtures/redaction/score.ts';
import { spanWith, testRedactor } from '../../../../../test/fixtures/redaction/testing.ts';
import { WITHHELD } from '../../model/marker.ts';
import { projectTrace } from '../chain/project-trace.ts';
import { decodeExport } from '../otlp/decode.ts';

const CAPTURES = new URL('../../../../../test/fixtures/otlp/', import.meta.url);
const prices = createPriceBook(pricesSchema.parse({}));
const names = readdirSync(CAPTURES).filter((name) => !name.includes('.'));
const asText = (value) => JSON.stringify(value, (_, item) => (typeof item === 'bigint' ? 0 : item));

function read(name, redactor) {
  const batches = readdirSync(new URL(name, CAPTURES))
    .filter((file) => /^\d/.test(file))
    .map((file) =>
      decodeExport(
        file.split('.')[1],
        file.endsWith('pb') ? 'protobuf' : 'json',
        readFileSync(new URL(`${name}/${file}`, CAPTURES)),
      ),
    );
  const [spans, logs] = [batches.flatMap((batch) => batch.spans), batches.flatMap((batch) => batch.logs)];
  return redactor ? { spans: spans.map(redactor.span), logs: logs.map(redactor.log) } : { spans, logs };
}

/** What must be the same at every level. */
function shapeOf({ spans, logs }, traceId) {
  const inTrace = (record) => record.traceId === traceId;
  const trace = {
    traceId,
    spans: spans.filter(inTrace).sort((a, b) => Number(a.startNs - b.startNs)),
    logs: logs.filter(inTrace),
  };
  const { turn, responses } = projectTrace(trace, { prices });
  const steps = turn.steps
    .filter(({ kind }) => kind !== 'input' && kind !== 'answer')
    .map(({ kind, name, outcome, rule, model, callId, error, items, inferred }) => [
      kind,
      name,
      outcome,
      rule,
      model,
      callId,
      inferred || !error,
      items?.map(({ tool }) => tool),
    ]);
  // The other keys may be made from what was said.
  const byId = responses.filter(({ key }) => !/^~(like|relayed):/.test(key));
  return { session: turn.sessionId, usage: turn.usage, cost: turn.cost, byId, steps };
}

describe.each(names)('the capture %s', (name) => {
  const { sensitive, turns } = JSON.parse(readFileSync(new URL(`${name}/expected.json`, CAPTURES), 'utf8'));

  test.each(['standard', 'no_content'])('keeps its chain and loses its sensitive values at the %s level', (level) => {
    const [raw, stored] = [read(name), read(name, testRedactor({ level }))];
    expect(sensitive.filter((value) => isPresent(value, asText(stored)))).toEqual([]);
    for (const { traceId } of turns) expect(shapeOf(stored, traceId)).toEqual(shapeOf(raw, traceId));
  });

  test('holds nothing that was said at the no-content level', () => {
    const stored = asText(read(name, testRedactor({ level: 'no_content' })));
    const said = turns.flatMap((turn) => [
      turn.inputContains,
      turn.answerContains,
      ...turn.tools.flatMap((tool) => [tool.argsContain, tool.resultContains]),
    ]);
    expect(said.flat().filter((text) => text && isPresent(text, stored))).toEqual([]);
  });
});

test('the no-content level withholds unknown attributes of any type, and payloads that look like structure', () => {
  const redactor = testRedactor({ level: 'no_content' });
  const said = { type: 'tool_call', id: 'said', name: 'said', said: 1 };
  const parts = [
    { type: 'tool_call', id: 'c1', name: 'refund', arguments: said },
    { type: 'tool_call_response', id: 'c1', response: said },
    { type: 'tool_result', tool_use_id: 'c1', content: [said] },
  ];
  const { attributes } = redactor.span(
    spanWith({
      'app.note': 42,
      'gen_ai.tool.call.result': JSON.stringify(said),
      'gen_ai.input.messages': JSON.stringify([
        { role: 'assistant', parts },
        { role: 'tool', content: [said] },
      ]),
      'decision.plan.steps': JSON.stringify([{ id: 'pay', title: 'said', tool: 'refund', dependsOn: ['look'] }]),
      'decision.verdict.rule': 'refund-limit',
      'decision.verdict.context': JSON.stringify({ args: said }),
    }),
  );
  expect(JSON.stringify(attributes)).not.toMatch(/said|42/);
  expect(attributes['gen_ai.input.messages']).toContain('"id":"c1","name":"refund"');
  expect(attributes['decision.verdict.rule']).toBe('refund-limit');
  expect(JSON.parse(attributes['decision.plan.steps'])).toEqual([
    { id: 'pay', title: WITHHELD, tool: 'refund', dependsOn: ['look'] },
  ]);
  expect([redactor.content('said'), redactor.text('a note')]).toEqual([WITHHELD, 'a note']);
});
