import { expect, test } from 'vitest';
import { exportRequest, newTurn } from '../../../../../test/support/otlp.ts';
import { decodeExport } from '../../pipeline/otlp/decode.ts';
import { exportLines } from './export-lines.ts';

const spansIn = (text) => decodeExport('traces', 'json', Buffer.from(text)).spans;

test('a large trace is spread over lines of under 1 MiB, and loses nothing', () => {
  const turn = newTurn();
  const results = Array.from({ length: 450 }, (_, index) => '退'.repeat(index % 40 === 0 ? 200_000 : 10));
  const spans = spansIn(exportRequest(results.map((result) => turn.tool('read', { result }))));
  const lines = [...exportLines({ traceId: turn.traceId, spans, logs: [] })];
  expect(Math.max(...lines.map((line) => Buffer.byteLength(line)))).toBeLessThan(2 ** 20);
  expect(lines.flatMap(spansIn)).toEqual(spans);
});
