// A long agent run under a 256 MB heap, against one a tenth as long. Disk and memory must follow its unique bytes.

import { startBenchCollector } from './support/bench-collector.ts';
import { encodeProto } from './support/load/encode.ts';
import { type LongRun, playLongRun } from './support/load/long-run.ts';
import type { LoadSpan } from './support/load/play-turn.ts';
import { sendBodies } from './support/load/send.ts';
import { medianMs, report } from './support/measure.ts';

const CALLS = Number(process.env.BENCH_CALLS ?? 2000);
const CONTEXT_CHARS = 250_000;
const HEAP = '--max-old-space-size=256';

interface Figures {
  diskPerUniqueByte: number;
  ingestMsPerMb: number;
  openMs: number;
  peakMb: number;
}

const emptyBytes = await (await startBenchCollector()).stop();

async function measure(run: LongRun, callsPerRequest: number): Promise<Figures> {
  const collector = await startBenchCollector({ nodeOptions: HEAP });
  let [uniqueBytes, sentBytes, seconds, traceId] = [0, 0, 0, ''];
  let batch: LoadSpan[][] = [];
  for (const { spans, newBytes } of playLongRun(run)) {
    uniqueBytes += newBytes;
    traceId = spans[0]?.traceId ?? '';
    if (batch.push(spans) < callsPerRequest) continue;
    const body = encodeProto(batch.flat());
    sentBytes += body.length;
    seconds += await sendBodies([collector.url], [body], 1);
    batch = [];
  }
  await collector.settle();
  const openMs = await medianMs(() => collector.get(`turns/${traceId}`), 5);
  const peakMb = collector.peakMemoryBytes() / 2 ** 20;
  const diskPerUniqueByte = ((await collector.stop()) - emptyBytes) / uniqueBytes;
  return { diskPerUniqueByte, ingestMsPerMb: (1000 * seconds) / (sentBytes / 2 ** 20), openMs, peakMb };
}

const CASES: [name: string, run: Partial<LongRun>, callsPerRequest: number][] = [
  ['one turn, 20 calls a request', {}, 20],
  ['one turn, a call a request', {}, 1],
  ['one turn with no tool spans', { toolSpans: false }, 20],
  ['one turn from OpenInference', { shape: 'open_inference' }, 20],
  ['a session of turns of 2 calls', { callsPerTurn: 2 }, 2],
];

for (const [name, run, callsPerRequest] of CASES) {
  const usual = await measure({ calls: CALLS / 10, contextChars: CONTEXT_CHARS, ...run }, callsPerRequest);
  const long = await measure({ calls: CALLS, contextChars: CONTEXT_CHARS, ...run }, callsPerRequest);
  console.log(`${CALLS} calls, ${name}`);
  report('  disk against unique bytes', long.diskPerUniqueByte, '×', { max: 2 });
  report(`  the same for ${CALLS / 10} calls`, usual.diskPerUniqueByte, '×', { max: 2 });
  report('  opening its last turn', long.openMs, ' ms');
  report(`    against ${CALLS / 10} calls`, long.openMs / usual.openMs, '×', { max: 15 });
  report('  ingest of a MB', long.ingestMsPerMb, ' ms');
  report(`    against ${CALLS / 10} calls`, long.ingestMsPerMb / usual.ingestMsPerMb, '×', { max: 1.5 });
  report('  peak memory', long.peakMb, ' MB');
  report(`    against ${CALLS / 10} calls`, long.peakMb / usual.peakMb, '×', { max: 10 });
}
