import { expect, test } from 'vitest';
import { CLI, startCollector } from '../support/collector.ts';
import { SHARED_KEY } from '../support/databases.ts';
import { deliver, encodeProto, generateBatches, postProto, settledTotals, trueTotals } from '../support/load.ts';

const load = (spans) => [...generateBatches({ spans, seed: 1, batch: 100 })];

/** Sends in order until a request fails, and returns the batches that were acknowledged. */
async function sendUntilRefused(collector, batches, afterEach = (_count) => {}) {
  for (const [index, batch] of batches.entries()) {
    const response = await postProto(collector, encodeProto(batch)).catch(() => undefined);
    if (response?.status !== 200) return { acknowledged: batches.slice(0, index), response };
    afterEach(index + 1);
  }
  return { acknowledged: batches };
}

test('a kill during ingest loses nothing acknowledged, and retries count nothing twice', async () => {
  await using collector = await startCollector();
  const batches = load(6000);
  let sent = 0;
  for (const delayMs of [0, 5, 15]) {
    const { child } = collector;
    const killSoon = (count) => count === 3 && setTimeout(() => child.kill('SIGKILL'), delayMs);
    sent += (await sendUntilRefused(collector, batches.slice(sent, sent + 15), killSoon)).acknowledged.length;
    await collector.kill('SIGKILL');
    await collector.start();
    expect((await settledTotals(collector)).spans).toBeGreaterThanOrEqual(batches.slice(0, sent).flat().length);
  }
  await deliver([collector], batches.slice(sent - 2));
  expect(await settledTotals(collector)).toEqual(trueTotals(batches.flat()));
});

test('SIGTERM finishes the requests in flight, ends live streams and exits 0', async () => {
  await using collector = await startCollector();
  const stream = await collector.fetch('/api/v1/live');
  const batches = load(2000);
  const statuses = batches.map((batch) =>
    postProto(collector, encodeProto(batch)).then(
      ({ status }) => status,
      () => 0,
    ),
  );
  await Promise.race(statuses);
  expect(await collector.kill('SIGTERM')).toBe(0);
  await stream.text();
  const answered = await Promise.all(statuses);
  await collector.start();
  expect((await settledTotals(collector)).spans).toBe(
    batches.filter((_, index) => answered[index] === 200).flat().length,
  );
});

test('a disk that fills up gets 503 and loses nothing acknowledged', async () => {
  // A limit on file size makes writes fail as they do on a full disk, and needs no privilege.
  await using full = await startCollector({
    command: ['sh', '-c', 'ulimit -f 4096 && exec "$@"', 'sh', process.execPath, ...CLI],
    env: SHARED_KEY,
  });
  const batches = load(6000);
  const { acknowledged, response } = await sendUntilRefused(full, batches);
  expect([response.status, response.headers.get('retry-after'), await response.text()]).toEqual([
    503,
    '1',
    expect.stringContaining('disk is full'),
  ]);
  expect((await full.get('sessions')).sessions).not.toEqual([]);
  await full.kill('SIGKILL');

  await using roomy = await startCollector({ db: full.db, env: SHARED_KEY });
  expect((await settledTotals(roomy)).spans).toBe(acknowledged.flat().length);
  await deliver([roomy], batches.slice(acknowledged.length));
  expect(await settledTotals(roomy)).toEqual(trueTotals(batches.flat()));
});
