import { readFileSync } from 'node:fs';
import { Readable } from 'node:stream';
import { setTimeout } from 'node:timers/promises';
import { constants, gunzipSync, gzipSync, zstdCompressSync } from 'node:zlib';
import * as fc from 'fast-check';
import protobuf from 'protobufjs/minimal.js';
import { describe, expect, test } from 'vitest';
import { exportRequest, newTurn } from '../../../../../test/support/otlp.ts';
import { decodeExport } from '../../pipeline/otlp/decode.ts';
import { decompress } from '../../pipeline/otlp/decompress.ts';
import { MAX_BODY_BYTES } from '../../pipeline/otlp/limits.ts';
import { HEADER, TRAILER } from './format-version.ts';
import { importFile } from './import-file.ts';

function decodeOnly({ signal, encoding, body }) {
  try {
    const { spans, logs, rejected, rejection } = decodeExport(signal, encoding, body);
    return { accepted: spans.length + logs.length, rejected, rejection };
  } catch (error) {
    return { refusal: error.status, message: error.message };
  }
}

function read(file, chunkBytes = 65_536) {
  const bytes = Buffer.from(file);
  const chunks = [];
  for (let start = 0; start < bytes.length; start += chunkBytes) chunks.push(bytes.subarray(start, start + chunkBytes));
  return importFile(decompress(Readable.from(chunks)), async (requests) => requests.map(decodeOnly));
}

const fixture = (path) => readFileSync(new URL(`../../../../../test/fixtures/otlp/${path}`, import.meta.url));
const join = (parts) => Buffer.concat(parts.map((part) => Buffer.from(part)));
const zstd = (bytes) => zstdCompressSync(bytes, { params: { [constants.ZSTD_c_checksumFlag]: 1 } });
const pretty = (line, indent = 2) => JSON.stringify(JSON.parse(line), null, indent);

function prefixed(message) {
  const length = Buffer.alloc(4);
  length.writeUInt32BE(Buffer.byteLength(message));
  return join([length, message]);
}

function spansLine() {
  const turn = newTurn();
  return exportRequest([turn.tool('echo', { result: '} 退款 \\" {"resourceLogs": {' }), turn.root()]);
}
const logsLine = (traceId) => JSON.stringify({ resourceLogs: [{ scopeLogs: [{ logRecords: [{ traceId }] }] }] });
const METRICS_LINE = JSON.stringify({ resourceMetrics: [{ scopeMetrics: [{ metrics: [{ name: 'up' }] }] }] });
const LINES = [spansLine(), METRICS_LINE, logsLine('ab'.repeat(16)), spansLine()];
const JSON_LINES = `${LINES.join('\n')}\n`;

// A metric with a 16-byte name and an 8-byte description, which are the sizes of a span's ids, and a sum in field 7.
const writer = protobuf.Writer.create().uint32(10).fork().uint32(18).fork().uint32(18).fork();
writer.uint32(10).string('sixteen.bytes.ok').uint32(18).string('8 bytes.').uint32(58).string('');
const METRICS = Buffer.from(writer.ldelim().ldelim().ldelim().finish());
const [SPANS, LOGS] = [fixture('otel-openai-logs/002.traces.pb'), fixture('otel-openai-logs/001.logs.pb')];
const PROTOBUF = [SPANS, METRICS, LOGS];
const PROTOBUF_COUNTS = {
  spans: decodeExport('traces', 'protobuf', SPANS).spans.length,
  logs: decodeExport('logs', 'protobuf', LOGS).logs.length,
};

const JSON_LAYOUTS = {
  'JSON lines': JSON_LINES,
  'an export': `${HEADER}\n${JSON_LINES}${TRAILER}\n`,
  'an export of version 1': `${HEADER.replace('"2"', '"1"')}\n${JSON_LINES}`,
  'no final line break': LINES.join('\n'),
  'BOM, CRLF and blank lines': `\ufeff\r\n${LINES.join('\r\n \r\n')}\r\n\r\n`,
  'joined files that each have a BOM': LINES.map((line) => `\ufeff${line}\n`).join(''),
  'UTF-16': Buffer.from(`\ufeff${LINES.join('\r\n')}`, 'utf16le'),
  'pretty-printed documents': `\n${LINES.map((line) => pretty(line)).join('\n')}`,
  'documents with no indentation': LINES.map((line) => pretty(line).replace(/^ +/gm, '')).join('\r\n'),
  'an array': `[${LINES.join()}]`,
  'a pretty-printed array, with a BOM and CRLF': `\ufeff\n${pretty(`[${LINES.join()}]`)}\n`.replaceAll('\n', '\r\n'),
  'an array in UTF-16': Buffer.from(`\ufeff${pretty(`[${LINES.join()}]`)}`, 'utf16le'),
  'joined arrays, and a line after them': `[]\n[${LINES[0]}]\ufeff[[${LINES[1]}], ${LINES[2]}]\n${LINES[3]}\n`,
  'an export that jq made an array of': pretty(`[${[HEADER, ...LINES, TRAILER].join()}]`),
  'several frames in one message': join(
    LINES.map((line) => prefixed(join([zstd(line.slice(0, 9)), zstd(line.slice(9))]))),
  ),
  'JSON compressed by message': join(LINES.map((line) => prefixed(zstd(line)))),
  'one zstd frame': zstd(JSON_LINES),
  'a zstd frame for each write': join(LINES.flatMap((line) => [zstdCompressSync(line), zstd('\n'.repeat(300_000))])),
  'a skippable frame first': join([Buffer.from('502a4d1802000000ffff', 'hex'), zstd(JSON_LINES)]),
  'joined gzip files': join(LINES.map((line) => gzipSync(`${line}\n`))),
};
const PROTOBUF_LAYOUTS = {
  protobuf: join(PROTOBUF.map(prefixed)),
  'protobuf compressed by message': join(PROTOBUF.map((message) => prefixed(zstd(message)))),
  'protobuf compressed as a whole': join(PROTOBUF.map((message) => zstd(prefixed(message)))),
};

describe.each([
  [JSON_LAYOUTS, { spans: 4, logs: 1 }],
  [PROTOBUF_LAYOUTS, PROTOBUF_COUNTS],
])('layouts %#', (layouts, counts) => {
  test.each(Object.keys(layouts))('reads %s, however its bytes arrive', async (name) => {
    expect(counts.spans * counts.logs).toBeGreaterThan(0);
    for (const chunkBytes of [3, 61, 65_536]) {
      expect(await read(layouts[name], chunkBytes)).toEqual({ ...counts, rejected: 0, skipped: 1, problems: [] });
    }
  });
});

test('reads the bare body of one protobuf request', async () => {
  expect(await read(SPANS)).toMatchObject({ spans: PROTOBUF_COUNTS.spans, rejected: 0 });
  expect(await read(LOGS)).toMatchObject({ logs: PROTOBUF_COUNTS.logs, rejected: 0 });
});

test('reads a document that holds both spans and logs', async () => {
  const both = JSON.stringify({ ...JSON.parse(LINES[0]), ...JSON.parse(LINES[2]) });
  expect(await read(both)).toMatchObject({ spans: 2, logs: 1, rejected: 0 });
});

test('names each bad line without quoting it, and keeps the rest', async () => {
  const badSpan = exportRequest([newTurn().span('x', {}, { spanId: 'nope' }), newTurn().root()]);
  const lines = [spansLine(), 'call 13800138000', '', spansLine().slice(0, 300), spansLine(), '{"a":1}', badSpan];
  const { spans, rejected, problems } = await read(lines.join('\n'));
  expect({ spans, rejected }).toEqual({ spans: 5, rejected: 4 });
  expect(problems).toEqual([
    'line 2: not an OTLP export request',
    expect.stringMatching(/^line 4: .*invalid JSON/),
    expect.stringMatching(/^line 6: .*expected resourceSpans, not a$/),
    expect.stringMatching(/^line 7: 1 rejected, because a span id/),
  ]);
});

test('a line that is cut anywhere spoils only itself', async () => {
  const line = spansLine();
  const property = fc.property(fc.integer({ min: 1, max: line.length - 1 }), async (length) => {
    const { spans, problems } = await read([line, line.slice(0, length), line].join('\n'));
    expect([spans, problems.map((problem) => problem.split(':')[0])]).toEqual([4, ['line 2']]);
  });
  await fc.assert(property, { seed: 6, numRuns: 200 });
});

describe('an array', () => {
  test('names each bad item, and keeps the rest', async () => {
    const { spans, problems } = await read(`[${LINES[0]}, 7, "a, ]", {"a": [}, ${LINES[3]}]`, 5);
    expect([spans, problems.map((problem) => problem.split(':')[0])]).toEqual([4, ['item 2', 'item 3', 'item 4']]);
  });

  test('that is cut anywhere gives its whole items, and is never taken for whole', async () => {
    const [head, tail] = [`[${LINES[0]}`, `, ${logsLine('ab'.repeat(16))} ]`];
    for (let length = 0; length < tail.length; length++) {
      const cut = { spans: 2, problems: [expect.stringMatching(/^item [23]: the array is cut off/)] };
      expect(await read(head + tail.slice(0, length))).toMatchObject(cut);
    }
  });

  test('is stored while it is read, so that its size has no limit', async () => {
    const item = Buffer.from(`${LINES[0]}${' '.repeat(2 ** 10)},`.replace('{', `{${' '.repeat(2 ** 19)}`));
    const count = Math.ceil(MAX_BODY_BYTES / item.length) + 1;
    let [given, stored, mostHeld] = [0, 0, 0];
    async function* file() {
      yield Buffer.from('[');
      for (; given < count; given++) yield item;
      yield Buffer.from('{}]');
    }
    const result = await importFile(file(), async (requests) => {
      mostHeld = Math.max(mostHeld, given - stored);
      stored += requests.length;
      return requests.map(decodeOnly);
    });
    expect(result).toMatchObject({ spans: 2 * count, rejected: 0 });
    expect(mostHeld).toBeLessThan(5);
  });

  test('is not a log line that begins with a bracket', async () => {
    expect(await read(`[INFO] it's "starting\n${JSON_LINES}`)).toMatchObject({ spans: 4, rejected: 1 });
  });
});

test.each([
  [METRICS_LINE, 'only metrics or logs outside any trace'],
  [METRICS, 'only metrics or logs outside any trace'],
  [`${HEADER}\n${TRAILER}`, 'an export of nothing'],
  ['{"trace":{},"metrics":{}}', 'an export of nothing'],
])('a sound file that gives no span says why, %#', async (file, why) => {
  expect(await read(file)).toMatchObject({ spans: 0, rejected: 0, problems: [expect.stringContaining(why)] });
});

test('logs outside any trace are skipped, and are no fault', async () => {
  expect(await read(logsLine(undefined))).toMatchObject({ logs: 0, skipped: 1, rejected: 0 });
});

test.each([
  ['length-prefixed', join([prefixed(SPANS), prefixed(LOGS).subarray(0, 50)]), 'message 2: the data is cut off'],
  ['zstd', join([zstd(prefixed(SPANS)), zstd(prefixed(LOGS)).subarray(0, 50)]), 'message 2: the data is cut off'],
  [
    'garbled',
    join([prefixed(zstd(LOGS).fill(7, 9, 40)), prefixed(SPANS)]),
    expect.stringMatching(/^message 1: .*damaged/),
  ],
  ['mislabelled', join([prefixed(SPANS), 'ffffffff']), expect.stringMatching(/^message 2: larger than the 64 MiB/)],
])('a damaged %s file gives what it can, and says where it breaks', async (_, file, problem) => {
  expect(await read(file)).toMatchObject({ spans: PROTOBUF_COUNTS.spans, problems: [problem] });
});

test('a gzip file that is cut off gives its whole lines', async () => {
  const { spans, problems } = await read(join([gzipSync(JSON_LINES), gzipSync(JSON_LINES).subarray(0, 20)]));
  expect([spans, problems]).toEqual([4, [expect.stringMatching(/^line 5: .*damaged/)]]);
});

test('a message past the size limit is refused alone', async () => {
  const huge = Buffer.alloc(MAX_BODY_BYTES + 1, 'x');
  const tooLarge = (place) => ({ spans: 2, problems: [expect.stringContaining(`${place}: larger than the 64 MiB`)] });
  expect(await read(join([huge, '\n', LINES[0]]))).toMatchObject(tooLarge('line 1'));
  expect(await read(join([prefixed(zstd(huge)), prefixed(LINES[0])]))).toMatchObject(tooLarge('message 1'));
});

test('refuses a newer format, and a file of another kind', async () => {
  const future = HEADER.replace('"2"', '"3"');
  for (const header of [future, pretty(future)]) {
    await expect(read(`${header}\n${JSON_LINES}`)).rejects.toThrow(/format version 3.*Upgrade Navlog/);
  }
  await expect(read('id,name\n1,a\n')).rejects.toThrow('Nothing in it could be read as OTLP (line 1: ');
  await expect(read('')).rejects.toThrow('It is empty');
});

describe('an export', () => {
  const lines = [HEADER, spansLine(), spansLine(), TRAILER].map((line) => `${line}\n`);
  const whole = lines.join('');
  const outcomeOf = (file) => read(file).catch((error) => ({ spans: 0, rejected: 1, problems: [error.message] }));

  test.each([
    ['plain', Buffer.from(whole.trimEnd())],
    ['gzip', gzipSync(whole)],
    ['zstd', zstd(whole)],
    ['zstd by line', join(lines.map(zstd))],
  ])('that is %s and cut anywhere is never taken for whole', async (_, file) => {
    expect(await read(file)).toMatchObject({ spans: 4, rejected: 0 });
    for (let length = 0; length < file.length; length++)
      expect((await outcomeOf(file.subarray(0, length))).rejected, `at ${length}`).toBeGreaterThan(0);
  });

  test('that is compressed and cut gives all that it holds, also to a slow reader', async () => {
    const cut = gzipSync(Array.from({ length: 200 }, spansLine).join('\n')).subarray(0, -1000);
    let bytes = 0;
    const readSlowly = async () => {
      for await (const chunk of decompress(Readable.from([cut]))) bytes += await setTimeout(5, chunk.length);
    };
    await expect(readSlowly()).rejects.toThrow('damaged');
    expect(bytes).toBe(gunzipSync(cut, { finishFlush: constants.Z_SYNC_FLUSH }).length);
  });

  test('may be joined to others, and one that is cut at the end of a line is named', async () => {
    expect(await read(whole + JSON_LINES + whole)).toMatchObject({ spans: 12, rejected: 0 });
    expect(await read(whole + lines[0] + lines[1] + whole)).toMatchObject({
      spans: 10,
      problems: ['line 5: the export that begins here is incomplete: its last line is missing'],
    });
    expect((await read(lines.slice(2).join(''))).problems).toEqual([expect.stringContaining('first line is missing')]);
  });

  test('cannot be ended or spoiled by the attributes of a trace in it', async () => {
    const resource = { 'navlog.export.version': 99, 'navlog.export.end': true };
    const file = `${HEADER}\n${exportRequest([newTurn().root()], resource)}\n`;
    expect(await read(file + TRAILER)).toMatchObject({ spans: 1, rejected: 0 });
    expect(await read(file)).toMatchObject({ spans: 1, rejected: 1 });
  });
});
