import { decodeExport } from '../packages/collector/src/pipeline/otlp/decode.ts';
import { redactionConfigSchema } from '../packages/collector/src/pipeline/redact/config.ts';
import { createRedactor, type Redactor } from '../packages/collector/src/pipeline/redact/redactor.ts';
import { loadCases } from '../test/fixtures/redaction/load-cases.ts';
import { score } from '../test/fixtures/redaction/score.ts';
import { encodeLoad } from './support/load/send.ts';
import { median, report } from './support/measure.ts';

const MEGABYTE = 1_000_000;
/** Ten times the text may cost this many times the time. Quadratic work would cost a hundred. */
const MAX_RATIO = 15;

const repeated = (unit: string) => (length: number) => unit.repeat(Math.ceil(length / unit.length));

function nestedJson(length: number): string {
  let text = JSON.stringify({ note: repeated('call 13912345678 ')(length / 2), quotes: repeated('"')(length / 500) });
  for (let level = 0; level < 7; level++) text = JSON.stringify({ body: text });
  return text;
}

const INPUTS: Record<string, (length: number) => string> = {
  digits: repeated('1391234567'),
  'spaced digits': repeated('4111 1111 '),
  hex: repeated('9fceb02d0ae598e95dc970b74767f193'),
  '@ signs': repeated('@'),
  'broken emails': repeated('a.b@c-'),
  backslashes: repeated('\\'),
  'JSON escapes': repeated('\\\\u0031\\\\\\"'),
  'percent escapes': repeated('%252531'),
  'JSON nested in strings': nestedJson,
  'open brackets': repeated('{"a":['),
  'open quotes': repeated('password="'),
  'repeated cues': repeated('密码是地址：tel '),
  'capitalised words': repeated('Mia Li Ann Lee Basic Economy '),
  surnames: repeated('王李张伟高峰黃金'),
  dates: repeated('1990年4月5日生 born 1990-04-05 '),
  base64: repeated(`${btoa('a note of no value')} `),
  'nested base64': (length) => btoa(btoa(repeated('call 13912345678 ')(length / 2))),
  'key headers': repeated(`${'-'.repeat(5)}BEGIN PRIVATE KEY${'-'.repeat(5)}\n`),
};

const newRedactor = (): Redactor =>
  createRedactor({ key: new Uint8Array(32), config: redactionConfigSchema.parse({}) });

function cpuMs(text: string): number {
  const redactor = newRedactor();
  const started = process.cpuUsage();
  redactor.text(text);
  const { user, system } = process.cpuUsage(started);
  if (redactor.takeCounts().withheld) throw new Error('The redactor gave up on the text, so its time means nothing');
  return (user + system) / 1000;
}

for (const name of ['agent', 'varied']) {
  const cases = loadCases(new URL(`../test/fixtures/redaction/${name}.jsonl`, import.meta.url));
  const tallies = Object.entries(score(cases, newRedactor().text));
  console.log(
    `${name}.jsonl: ${tallies.map(([measure, { all, misses }]) => `${measure} ${all - misses.length}/${all}`).join(', ')}`,
  );
}

for (const [name, build] of Object.entries(INPUTS)) {
  const small = build(MEGABYTE);
  const smallMs = median([cpuMs(small), cpuMs(small), cpuMs(small)]);
  const largeMs = cpuMs(build(10 * MEGABYTE));
  report(`10 MB against 1 MB of ${name} (${(largeMs / 1000).toFixed(1)} s)`, largeMs / smallMs, '×', {
    max: MAX_RATIO,
  });
}

const redactor = newRedactor();
const batches = encodeLoad({ spans: 60_000 }).bodies.map((body) => {
  const startMs = performance.now();
  const { spans } = decodeExport('traces', 'protobuf', body);
  const decodedMs = performance.now();
  for (const span of spans) redactor.span(span);
  const redactMs = performance.now() - decodedMs;
  return { microseconds: (1000 * redactMs) / spans.length, ratio: redactMs / (decodedMs - startMs) };
});
report('Redacting a span of the ingest load', median(batches.map(({ microseconds }) => microseconds)), ' µs');
report('The same against decoding its protobuf', median(batches.map(({ ratio }) => ratio)), '×');
