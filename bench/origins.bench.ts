// Origins for the last turn of a long session, with a value that is found nowhere. Nothing of a session is cached.

import type { TurnOrigins } from '../packages/collector/src/model/origins.ts';
import { startBenchCollector } from './support/bench-collector.ts';
import { encodeProto } from './support/load/encode.ts';
import { playLongRun } from './support/load/long-run.ts';
import type { LoadSpan } from './support/load/play-turn.ts';
import { sendBodies } from './support/load/send.ts';
import { elapsedMs, median, medianMs, report } from './support/measure.ts';
import { INVENTED_ID, playSupportSession } from './support/support-session.ts';

const TURNS = 200;
const LONG = Number(process.env.BENCH_TURNS ?? 2000);
const SESSIONS = 5;

const collector = await startBenchCollector({ nodeOptions: '--max-old-space-size=256' });

/** Gives the id of the last trace. */
async function send(requests: Iterable<LoadSpan[]>): Promise<string> {
  let traceId = '';
  for (const spans of requests) {
    traceId = spans[0]?.traceId ?? '';
    await sendBodies([collector.url], [encodeProto(spans)], 1);
  }
  await collector.settle();
  return traceId;
}

async function askOrigins(traceId: string): Promise<void> {
  const { calls } = await collector.get<TurnOrigins>(`turns/${traceId}/origins`);
  const invented = calls[0]?.values.find(({ value }) => value === INVENTED_ID);
  if (invented?.from !== 'none') throw new Error(`The invented id was traced to ${invented?.from}`);
}

/** The longest that another request waits meanwhile. */
async function longestWaitMs(work: Promise<unknown>): Promise<number> {
  let [longestMs, isDone] = [0, false];
  const done = work.finally(() => {
    isDone = true;
  });
  while (!isDone) longestMs = Math.max(longestMs, await elapsedMs(() => collector.get('info')));
  await done;
  return longestMs;
}

const lastTurns: string[] = [];
for (let index = 0; index < SESSIONS; index++)
  lastTurns.push(await send(playSupportSession(`support-${index}`, TURNS)));
const firstAsked: number[] = [];
for (const traceId of lastTurns) firstAsked.push(await elapsedMs(() => askOrigins(traceId)));
const usualMs = await medianMs(() => askOrigins(lastTurns[0] as string));
const openMs = await medianMs(() => collector.get('sessions/support-0'));

console.log(`A session of ${TURNS} turns`);
report('  origins of its last turn, when first asked', median(firstAsked), ' ms', { max: 50 });
report('    the very first that the collector is asked', firstAsked[0] as number, ' ms');
report('    asked again', usualMs, ' ms', { max: 50 });
report('    against opening the session', usualMs / openMs, '×', { max: 2 });

const longTurn = await send(playSupportSession('long', LONG));
const longMs = await medianMs(() => askOrigins(longTurn), 5);
console.log(`A session of ${LONG} turns`);
report('  origins of its last turn', longMs, ' ms');
report(`    against ${TURNS} turns`, longMs / usualMs, '×', { max: (1.5 * LONG) / TURNS });
report('  the longest wait of another request meanwhile', await longestWaitMs(askOrigins(longTurn)), ' ms');

async function longRunMs(calls: number): Promise<number> {
  function* requests(): Generator<LoadSpan[]> {
    for (const { spans } of playLongRun({ calls, contextChars: 250_000, seed: calls })) yield spans;
  }
  const traceId = await send(requests());
  return medianMs(() => collector.get(`turns/${traceId}/origins`), 3);
}

const [shortRunMs, runMs] = [await longRunMs(TURNS), await longRunMs(LONG)];
console.log(`One turn of ${LONG} calls`);
report('  origins of them all', runMs, ' ms');
report(`    against ${TURNS} calls`, runMs / shortRunMs, '×', { max: (1.5 * LONG) / TURNS });
await collector.stop();
