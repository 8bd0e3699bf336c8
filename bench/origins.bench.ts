// Origins for the last turn of a long session, with a value that is found nowhere.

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
/** Every call is sent its whole context, so at 500,000 characters the long parts would first have to send gigabytes. */
const LONG_CONTEXT_CHARS = 30_000;
const nodeOptions = '--max-old-space-size=256';

const collector = await startBenchCollector({ nodeOptions });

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

async function askOrigins(traceId: string, asked = collector): Promise<void> {
  const { calls } = await asked.get<TurnOrigins>(`turns/${traceId}/origins`);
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

// Another collector on the same file has read nothing ahead, as after a restart.
const restarted = await startBenchCollector({ db: collector.db, nodeOptions });
const unread: number[] = [];
for (const traceId of lastTurns) unread.push(await elapsedMs(() => askOrigins(traceId, restarted)));
await restarted.stop();

console.log(`A session of ${TURNS} turns`);
report('  origins of its last turn, when first asked', median(firstAsked), ' ms', { max: 50 });
report('    the very first that the collector is asked', firstAsked[0] as number, ' ms');
report('    asked again', usualMs, ' ms', { max: 50 });
report('    when first asked, of a session that is not in memory', median(unread), ' ms', { max: 50 });

const longTurn = await send(playSupportSession('long', LONG, LONG_CONTEXT_CHARS));
const longMs = await elapsedMs(() => askOrigins(longTurn));
console.log(`A session of ${LONG} turns`);
report('  origins of its last turn, when first asked', longMs, ' ms');
report(`    against ${TURNS} turns`, longMs / median(unread), '×', { max: (1.5 * LONG) / TURNS });
report('  the longest wait of another request meanwhile', await longestWaitMs(askOrigins(longTurn)), ' ms');

async function longRunMs(calls: number): Promise<number> {
  function* requests(): Generator<LoadSpan[]> {
    for (const { spans } of playLongRun({ calls, contextChars: LONG_CONTEXT_CHARS, seed: calls })) yield spans;
  }
  const traceId = await send(requests());
  return medianMs(() => collector.get(`turns/${traceId}/origins`), 3);
}

const [shortRunMs, runMs] = [await longRunMs(TURNS), await longRunMs(LONG)];
console.log(`One turn of ${LONG} calls`);
report('  origins of them all', runMs, ' ms');
report(`    against ${TURNS} calls`, runMs / shortRunMs, '×', { max: (1.5 * LONG) / TURNS });
await collector.stop();
