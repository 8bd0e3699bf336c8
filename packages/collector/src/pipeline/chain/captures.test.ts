import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { CAPTURES, expectCapturedTurn } from '../../../../../test/support/captures.ts';
import { kindsOf, prices, stepsOf } from '../../../../../test/support/trace-records.ts';
import { turnSchema } from '../../model/turn.ts';
import { decodeExport } from '../otlp/decode.ts';
import { mergeRecords } from '../otlp/merge-records.ts';
import { projectTrace } from './project-trace.ts';

function recordOf({ requests }, traceId) {
  const own = (records) => records.filter((record) => record.traceId === traceId);
  const batches = requests.map(({ signal, encoding, body }) => decodeExport(signal, encoding, body));
  for (const [index, span] of batches.flatMap(({ spans }) => spans).entries()) span.arrivedMs = index + 1;
  return mergeRecords(
    traceId,
    batches.map(({ spans, logs }) => ({ spans: own(spans), logs: own(logs) })),
  );
}

const RECORDS = CAPTURES.flatMap((capture) => capture.expected.traceIds.map((id) => recordOf(capture, id)));

function project(name, index = 0, options = {}) {
  const capture = CAPTURES.find((candidate) => candidate.name === name);
  return projectTrace(recordOf(capture, capture.expected.traceIds[index]), { prices, ...options });
}

function expectSound(projection) {
  if (!projection) return;
  const { steps, findings, conflicts } = turnSchema.parse(projection.turn);
  expect(conflicts).toBeUndefined();
  const ids = new Set(steps.map(({ id }) => id));
  expect(ids.size).toBe(steps.length);
  const times = steps.map(({ startedAt }) => startedAt);
  expect(times).toEqual(times.toSorted());
  expect(findings.flatMap(({ stepIds }) => stepIds).filter((id) => !ids.has(id))).toEqual([]);
}

describe('captured traces', () => {
  test.each(CAPTURES)('$name gives its turns, with no false finding', (capture) => {
    for (const wanted of capture.expected.turns) {
      const projection = projectTrace(recordOf(capture, wanted.traceId), { prices, messages: true });
      expectSound(projection);
      const verdicts = wanted.verdictsBeforeResuming ?? wanted.verdicts;
      const tools = wanted.toolsBeforeResuming ?? wanted.tools;
      expectCapturedTurn(projection.turn, { ...wanted, verdicts, tools }, capture.expected.sessionId);
      expect(projection.turn.findings.map(({ kind }) => kind)).toEqual(wanted.findings ?? []);
    }
  });

  test.each([
    ['openinference-langchain-anthropic', 0, 'input model ~plan tool model answer'],
    ['otel-openai-logs', 0, '~input other model ~plan ~tool model ~answer'],
    ['vercel-ai7-approval', 0, 'input model ~plan ~verdict tool model ~plan ~verdict model answer'],
    ['vercel-ai7-resumed', 1, 'input ~approval ~approval tool model answer'],
    ['anthropic-native-no-content', 0, 'model tool model'],
  ])('%s (trace %i) reads as: %s', (name, index, kinds) => {
    expect(kindsOf(project(name, index).turn)).toBe(kinds);
  });

  test('a tool that threw and left no span is shown as inferred and failed', () => {
    const [, lost] = stepsOf(project('traceloop-openai').turn, 'tool');
    expect(lost).toMatchObject({
      name: 'unlock_user',
      inferred: true,
      result: null,
      error: expect.stringMatching(/^Error/),
    });
  });

  test('a call that another instrumentation reports in a trace of its own is left to the better trace', () => {
    const name = 'openinference-langchain-anthropic';
    const countedElsewhere = new Set(project(name).responses.map(({ key }) => key));
    expect([project(name).rank, project(name, 1).rank]).toEqual([0, 2]);
    expect(project(name, 1, { countedElsewhere })).toBeNull();
    expect(project(name, 0, { countedElsewhere }).turn.usage.modelCalls).toBe(2);
  });
});

const DEEP = `${'[{"content":'.repeat(5000)}1${'}]'.repeat(5000)}`;
const EXTREMES = [DEEP, '['.repeat(20_000), 'word '.repeat(20_000), { toString: 1 }, [{ toString: 1 }]];
const ODD_MEMBERS = [DEEP, '{"toString":1}', '[null]', '"__proto__"'];
const ROUNDS = 6;

describe('any captured trace', () => {
  test('gives the same turn whatever the order, lateness and repetition of its spans', async () => {
    const deliveriesOf = (record) => {
      const once = [...record.spans.map((span) => ({ spans: [span], logs: [] })), { spans: [], logs: record.logs }];
      const repeated = fc.subarray(once).map((again) => [...once, ...again]);
      return fc.tuple(
        repeated.chain((all) => fc.shuffledSubarray(all, { minLength: all.length })),
        fc.nat(),
      );
    };
    for (const [seed, record] of RECORDS.entries()) {
      for (const [parts, pause] of await fc.sample(deliveriesOf(record), { seed, numRuns: 2 })) {
        const whole = projectTrace(record, { prices });
        const early = projectTrace(mergeRecords(record.traceId, parts.slice(0, pause % parts.length)), { prices });
        expectSound(early);
        expect(early?.turn.usage.modelCalls ?? 0).toBeLessThanOrEqual(whole?.turn.usage.modelCalls ?? 0);
        expect(projectTrace(mergeRecords(record.traceId, parts), { prices })).toEqual(whole);
      }
    }
  });

  test('gives a sound turn when spans are missing, and values are dropped, cut, withheld or replaced by anything', async () => {
    const damage = fc.oneof(
      fc.nat(400).map((length) => (value) => `${String(value).slice(0, length)}[cut: 900 bytes]`),
      fc.constantFrom(undefined, '[withheld]', ...EXTREMES).map((other) => () => other),
      fc.jsonValue().map((other) => () => other),
      fc.json().map((other) => () => other),
      fc
        .tuple(fc.nat(30), fc.oneof(fc.json({ maxDepth: 1 }), fc.constantFrom(...ODD_MEMBERS)))
        .map(([target, other]) => (value) => {
          let seen = 0;
          return String(value).replace(/(?<=": ?)("[^"\\]*"|\d+)/g, (found) => (seen++ === target ? other : found));
        }),
    );
    const damages = fc.array(fc.option(damage, { freq: 2 }), { minLength: 7, maxLength: 7 });
    const cases = await fc.sample(fc.tuple(damages, fc.nat(12)), { seed: 7, numRuns: RECORDS.length * ROUNDS });
    for (const [index, [chosen, gap]] of cases.entries()) {
      const record = RECORDS[index % RECORDS.length];
      let turn = 0;
      const spoil = (value) => (chosen[turn++ % chosen.length] ?? ((same) => same))(value);
      const spoilt = (holder) => {
        const entries = Object.entries(holder.attributes).map(([key, value]) => [key, spoil(value)]);
        return { ...holder, attributes: Object.fromEntries(entries.filter(([, value]) => value !== undefined)) };
      };
      const spans = record.spans
        .filter((_, place) => place % 7 !== gap)
        .map((span) => ({ ...spoilt(span), events: span.events.map(spoilt) }));
      expectSound(projectTrace({ ...record, spans, logs: record.logs.map(spoilt) }, { prices, messages: true }));
    }
  });
});
