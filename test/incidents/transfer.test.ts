import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { ROOT, startCollector, type TestCollector } from '../support/collector.ts';
import { describeOnEachDatabase } from '../support/databases.ts';
import { exportRequest, newTurn } from '../support/otlp.ts';
import { auditOf } from './open-incident.ts';

const CAPTURES = join(ROOT, 'test/fixtures/otlp');
const captures = readdirSync(CAPTURES, { recursive: true })
  .filter((path) => /\.(traces|logs)\./.test(path))
  .map((path) => join(CAPTURES, path));

const DAY_MS = 86_400_000;
const FIRST_MS = Date.parse('2025-03-01T12:00:00Z');
const turnOn = (day, session, user = undefined) => newTurn({ session, user, startMs: FIRST_MS + day * DAY_MS });
const [early, earlyAgain] = [turnOn(0, '138 0013 8000', 'ann@example.com'), turnOn(1, '138 0013 8000')];
const [late, noTurn] = [turnOn(1, 'late'), turnOn(1, undefined)];
const SPANS = [
  early.verdict('deny', { tool: 'refund', rule: 'limit' }),
  early.tool('refund', {
    args: '{"order":1234567890123456789,"phone":"13900139000"}',
    result: `ok\n${'x'.repeat(500)}`,
  }),
  early.root('退款 \x1b[2J\u202e please', 'Done'),
  earlyAgain.root('Thanks'),
  late.root(),
  noTurn.span('GET /health', {}, { parentSpanId: undefined }),
];

async function contentsOf(collector: TestCollector) {
  await collector.settle();
  const { sessions } = await collector.get('sessions', { limit: 1000 });
  const turns = [];
  for (const { id } of sessions) turns.push(...(await collector.get(`sessions/${encodeURIComponent(id)}`)).turns);
  return { sessions, turns, totals: (await collector.get('stats')).totals };
}

const traceIdsIn = (text) => new Set(text.match(/(?<="traceId":")\w+/g));
const upload = (collector, body) => collector.fetch('/api/v1/import', { method: 'POST', body });

let source: TestCollector;
let everything: string;

beforeAll(async () => {
  source = await startCollector();
  await source.send(SPANS);
  expect(await source.navlog(['import', ...captures])).toMatchObject({ code: 0 });
  everything = (await source.navlog(['export'])).stdout;
});
afterAll(() => source.stop());

describeOnEachDatabase('a round trip', (newDatabase) => {
  test('into a store with another key gives equal turns, and importing again changes nothing', async () => {
    await using target = await startCollector({
      db: await newDatabase(),
      env: { NAVLOG_REDACTION_KEY: 'another key, just as long as the first' },
    });
    const original = await contentsOf(source);
    expect(original.turns.length).toBeGreaterThan(20);

    const { code, stdout } = await target.navlog(['import'], everything);
    expect([code, stdout]).toEqual([
      0,
      expect.stringContaining(`Imported ${original.totals.spans.toLocaleString('en')} spans and `),
    ]);
    expect(await contentsOf(target)).toEqual(original);

    const again = await (await upload(target, gzipSync(everything))).json();
    expect(again).toMatchObject({ spans: original.totals.spans, rejected: 0 });
    expect(await contentsOf(target)).toEqual(original);
    const [, ...lines] = (await target.navlog(['export', '--from', '2025-03-01', '--to', '2025-03-05'])).stdout.split(
      '\n',
    );
    expect(traceIdsIn(lines.join('\n')).size).toBe(3);
    for (const line of lines) expect(everything).toContain(line);
  });
});

describe('navlog export', () => {
  test('writes plain OTLP requests, with logs and traces that are no turn, and nothing sensitive', async () => {
    const keys = everything
      .trimEnd()
      .split('\n')
      .map((line) => Object.keys(JSON.parse(line)).join());
    expect(new Set(keys)).toEqual(new Set(['resourceSpans', 'resourceLogs']));
    expect(traceIdsIn(everything)).toContain(noTurn.traceId);
    expect(everything).not.toMatch(/13900139000|ann@example/);
    expect(await auditOf(source.db)).toContainEqual(['export.otlp', { traces: expect.any(Number) }]);
  });

  test('takes whole sessions, by any spelling of their ids or by when they began', async () => {
    const { stderr } = await source.navlog(['export', '138 0013 8000', '-o', 'one.jsonl']);
    expect(stderr).toContain('Traces exported: 2 of 2');
    const chosen = readFileSync(join(source.dir, 'one.jsonl'), 'utf8');
    expect(traceIdsIn(chosen)).toEqual(new Set([early.traceId, earlyAgain.traceId]));
    const period = await source.navlog(['export', '--from', '2025-03-02T12:00:00Z', '--to', '2025-03-09']);
    expect(traceIdsIn(period.stdout)).toEqual(new Set([late.traceId]));
  });

  test.each([
    [['late', 'nobody'], 'No session has the id nobody.'],
    [['--from', '03/01/2025'], '--from must be a date'],
  ])('refuses %j before it writes anything', async (args, message) => {
    expect(await source.navlog(['export', ...args])).toEqual({
      code: 1,
      stdout: '',
      stderr: expect.stringContaining(message),
    });
  });
});

describe('import', () => {
  const future =
    '{"resourceSpans":[{"resource":{"attributes":[{"key":"navlog.export.version","value":{"intValue":"3"}}]}}]}';

  test('redacts, reports a bad line, refuses a newer format, and goes on to the next file', async () => {
    const [unread, kept] = [newTurn(), newTurn()];
    writeFileSync(join(source.dir, 'future.jsonl'), `${future}\n${exportRequest([unread.root()])}\n`);
    const input = `{"resourceSpans": 13700137000\n${exportRequest([kept.root('Call 13700137000')])}`;
    const { code, stdout, stderr } = await source.navlog(['import', 'future.jsonl', '-'], input);
    expect([code, stdout]).toEqual([1, 'Imported 1 span and 0 logs from standard input; 1 rejected\n']);
    expect(stderr).toContain('error: future.jsonl: This export has format version 3, and this Navlog reads up to 2.');
    expect(stderr).toContain('standard input: line 1: ');
    expect((await source.get(`turns/${kept.traceId}`)).input).toMatch(/^Call \[phone:/);
    expect((await source.fetch(`/api/v1/turns/${unread.traceId}`)).status).toBe(404);
    expect(stderr + source.writtenBytes()).not.toContain('13700137000');
  });

  test('over HTTP takes more than a JSON body may hold, and explains a refusal', async () => {
    const lines = Array.from({ length: 30 }, () => exportRequest([newTurn().root('word '.repeat(40_000))]));
    expect(await (await upload(source, [...lines, 'oops'].join('\n'))).json()).toEqual({
      spans: 30,
      logs: 0,
      rejected: 1,
      skipped: 0,
      problems: ['line 31: not an OTLP export request'],
    });
    const refusal = await upload(source, [future, ...lines].join('\n'));
    expect([refusal.status, (await refusal.json()).message]).toEqual([400, expect.stringContaining('Upgrade Navlog')]);
  });
});

describe('navlog show', () => {
  test("prints a session's chain as inert text, found by its original spelling", async () => {
    const { stdout } = await source.navlog(['show', '138 0013 8000']);
    expect(stdout).toMatch(
      /^Session \[phone:.*Turn 1.*input.*DENY +refund · rule limit.*tool +refund.*answer +Done.*Turn 2/s,
    );
    expect(stdout).toContain('退款 \\u001b[2J\\u202e please');
    expect(stdout).toContain('1234567890123456789');
    expect(stdout).toContain('! finding: ran despite verdict');
    expect(stdout).toMatch(/result: ok x+…\n/);
  });

  test('prints one turn by its trace id, whole when asked', async () => {
    const { stdout } = await source.navlog(['show', early.traceId.toUpperCase(), '--full']);
    expect(stdout).toMatch(/result: ok\n +\| x{500}\n/);
    expect(stdout).not.toContain('Thanks');
    expect(await source.navlog(['show', 'nobody'])).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/^error: No session/),
    });
  });
});
