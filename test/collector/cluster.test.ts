import { expect, test } from 'vitest';
import { startCollector, TestCollector } from '../support/collector.ts';
import { describeWithPostgres, SHARED_KEY } from '../support/databases.ts';
import { deliver, generateBatches, sessionIds, settledTotals, trueTotals } from '../support/load.ts';
import { newTurn } from '../support/otlp.ts';
import { startPostgres } from '../support/postgres-server.ts';

const load = (spans, seed) => [...generateBatches({ spans, seed, batch: 100 })];

describeWithPostgres('several collectors on PostgreSQL', () => {
  test('stay exact through shared traces, the death of one, and a crash of the database', async () => {
    const server = await startPostgres();
    await using _ = { [Symbol.asyncDispose]: server.stop };
    const db = await server.newDatabase();
    // Started together on an empty database, so that both try to migrate it.
    await using first = new TestCollector({ db, env: SHARED_KEY });
    await using second = new TestCollector({ db, env: SHARED_KEY });
    await Promise.all([first.start(), second.start()]);
    const [shared, duringKill, duringCrash] = [1, 2, 3].map((seed) => load(1500, seed));

    await Promise.all([deliver([first], shared), deliver([second], shared), deliver([second], shared.toReversed())]);
    expect(await settledTotals(first)).toEqual(trueTotals(shared.flat()));

    const stream = (await second.fetch('/api/v1/live')).body.pipeThrough(new TextDecoderStream());
    const turn = newTurn();
    await first.send([turn.root('跨节点查询')]);
    let events = '';
    for await (const text of stream) {
      events += text;
      if (events.includes(turn.session)) break;
    }
    expect(events).toContain(turn.session);
    expect(await sessionIds(second, { q: '节点' })).toEqual([turn.session]);
    await second.post('erasures', { session: turn.session, confirm: true });

    await deliver([first], duringKill.slice(0, 3));
    await Promise.all([deliver([first, second], duringKill.slice(3)), first.kill('SIGKILL')]);

    await deliver([second], duringCrash.slice(0, 3));
    const delivering = deliver([second], duringCrash.slice(3));
    await server.crash();
    expect((await second.fetch('/healthz')).status).toBe(503);
    await server.start();
    await delivering;
    expect(await settledTotals(second)).toEqual(trueTotals([shared, duringKill, duringCrash].flat(2)));

    for (const env of [{ NAVLOG_REDACTION_KEY: 'a different key altogether' }, {}]) {
      await expect(startCollector({ db, env })).rejects.toThrow(/error: The redaction key .*(has changed|is missing)/);
    }
  }, 180_000);
});
