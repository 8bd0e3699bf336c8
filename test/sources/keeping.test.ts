import { copyFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { FIXTURE_KEY } from '../formats/stored-answers.ts';
import { ROOT, startCollector, TestCollector } from '../support/collector.ts';
import { describeOnEachDatabase, SHARED_KEY } from '../support/databases.ts';
import { newTurn } from '../support/otlp.ts';
import { NO_SESSION, requestFrom, sendFrom, sourcesOf } from './send.ts';

const oneTurn = (options = {}) => ({ app: [newTurn(options).root()] });
const LOG_LINE = { logger: [{ body: { stringValue: 'started' } }] };
const servicesOf = async (collector: TestCollector) => (await sourcesOf(collector)).map(({ service }) => service);

describeOnEachDatabase('what is kept of sources', (newDatabase) => {
  test('adds up over collectors, a restart and an import', async () => {
    const options = { db: await newDatabase(), env: SHARED_KEY };
    await using first = await startCollector(options);
    await using second = await startCollector(options);
    await Promise.all([sendFrom(first, 'shop', oneTurn()), sendFrom(second, 'shop', oneTurn())]);
    await Promise.all([first.kill(), second.kill()]);
    expect((await first.navlog(['import'], requestFrom('shop', oneTurn()))).code).toBe(0);
    await first.start();
    expect(await sourcesOf(first)).toMatchObject([{ totals: { spans: 3 }, latest: { traces: 3, turns: 3 } }]);
  });

  test('counts a resend only as received, and a reindex not at all', async () => {
    await using collector = await startCollector({ db: await newDatabase(), env: SHARED_KEY });
    const old = { app: [newTurn({ startMs: Date.now() - 7_200_000 }).root('a', 'b', NO_SESSION)] };
    for (const spans of [old, oneTurn(), old]) await sendFrom(collector, 'shop', spans);
    const before = await sourcesOf(collector);
    expect(before).toMatchObject([
      { totals: { spans: 3 }, latest: { turns: 2, spans: 2, steps: 2 }, gaps: [{ missing: 1, of: 2, mended: true }] },
    ]);
    expect(await collector.navlog(['reindex', '--redact'])).toMatchObject({ code: 0 });
    expect(await sourcesOf(collector)).toEqual(before);
  });

  test('is erased, redacted, cut and capped', async () => {
    await using collector = await startCollector({ db: await newDatabase(), env: SHARED_KEY });
    await sendFrom(collector, 'shared', { app: [newTurn({ user: 'u-1' }).root(), newTurn().root()] });
    await sendFrom(collector, 'laptop', oneTurn({ user: 'u-1' }));
    await sendFrom(collector, 'bot of Quillfeather', LOG_LINE, 'logs');
    expect(await servicesOf(collector)).toEqual(['bot of Quillfeather', 'laptop', 'shared']);
    // This one is erased before its count is written down.
    await sendFrom(collector, 'tablet', oneTurn({ user: 'u-1' }));
    await collector.post('erasures', { user: 'u-1', confirm: true });
    expect(await collector.post('erasures', { value: 'Quillfeather', confirm: true })).toMatchObject({
      related: { sources: 1 },
    });
    expect(await sourcesOf(collector)).toMatchObject([{ service: 'shared', latest: { traces: 1 } }]);
    expect(collector.writtenBytes().toString('latin1')).not.toMatch(/Quillfeather|laptop|tablet/);

    await sendFrom(collector, 'a ana@example.com', { [`x\0${'长'.repeat(5000)}`]: LOG_LINE.logger }, 'logs');
    const [odd] = await sourcesOf(collector);
    expect(odd.service).toMatch(/^a \[email:\w{10}\]$/);
    expect(odd.scope).toBe(`x\ufffd${'长'.repeat(198)}…`);

    const many = Array.from({ length: 1100 }, (_, index) => [`scope-${index}`, LOG_LINE.logger]);
    await sendFrom(collector, 'many', Object.fromEntries(many), 'logs');
    const { sources, isFull } = await collector.get('sources');
    expect([sources.length, isFull, sources[0].service]).toEqual([1000, true, 'many']);
  });

  test('goes with retention', async () => {
    await using collector = await startCollector({ db: await newDatabase(), env: SHARED_KEY });
    await sendFrom(collector, 'shop', oneTurn());
    expect(await servicesOf(collector)).toEqual(['shop']);
    await collector.kill();
    await collector.start(['--retention', '1s']);
    await expect.poll(() => servicesOf(collector), { timeout: 20_000 }).toEqual([]);
  });
});

test('a name goes through rules that were added later', async () => {
  await using collector = await startCollector();
  await sendFrom(collector, 'for ACME-4471', oneTurn());
  await collector.kill();
  const redaction = { patterns: { contract: ['ACME-\\d+'] } };
  writeFileSync(join(collector.dir, 'config.yaml'), JSON.stringify({ redaction }));
  expect(await collector.navlog(['reindex', '--redact'])).toMatchObject({ code: 0 });
  await collector.start();
  expect(await servicesOf(collector)).toEqual([expect.stringMatching(/^for \[contract:\w{10}\]$/)]);
});

test('a store of 0.1.0 shows its sources, with no totals', async () => {
  await using collector = new TestCollector({ env: { NAVLOG_REDACTION_KEY: FIXTURE_KEY } });
  copyFileSync(join(ROOT, 'test/fixtures/formats/0.1.0/navlog.db'), collector.db);
  collector.token = (await collector.navlog(['token', 'create', 'wall', '--role', 'dashboard'])).stdout.trim();
  const sources = await sourcesOf(await collector.start());
  expect(sources.some(({ latest }) => latest.steps > 0)).toBe(true);
  expect(new Set(sources.map(({ totals }) => totals))).toEqual(new Set([null]));
});
