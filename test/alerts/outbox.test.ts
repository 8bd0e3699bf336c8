import { expect, test } from 'vitest';
import {
  announceApproval,
  completeAnnouncement,
} from '../../packages/collector/src/features/alerts/announce-approval.ts';
import { forgetAlerts } from '../../packages/collector/src/features/alerts/forget.ts';
import { LEASE_MS, MAX_ATTEMPTS } from '../../packages/collector/src/features/alerts/outbox/deliver-next.ts';
import { readAlerts } from '../../packages/collector/src/features/alerts/read-alerts.ts';
import { describeOnEachDatabase } from '../support/databases.ts';
import { startReceiver } from './receiver.ts';
import { DAY, HOUR, MINUTE, NOON, openRig, turnAt } from './rig.ts';

const RULE = { id: 'refunds', type: 'any', where: { rule: 'no-refunds' } };

function announce({ store }, id: string, expiresMs: number, tool = 'refund') {
  const notice = { id, agent: 'support', tool, rule: 'refund-limit', risk: 'write', expiresMs };
  return store.db.write((trx) => announceApproval(store, trx, notice));
}

describeOnEachDatabase('alert state and messages', (newDatabase) => {
  /** One rule that has a turn to fire for, and one channel. `another` is a second collector, or this one restarted. */
  async function setUp(type = 'webhook', startMs = NOON) {
    const [location, receiver] = [await newDatabase(), await startReceiver()];
    const config = { channels: { ops: receiver.channel(type) }, rules: [RULE] };
    const rig = await openRig(location, config);
    await rig.record(turnAt(startMs));
    return { rig, receiver, another: (changes = {}) => openRig(location, { ...config, ...changes }) };
  }
  const deliveriesOf = async (rig) => (await rig.history()).flatMap(({ deliveries }) => deliveries);

  test('an alert fires once and resolves once, among several collectors and across a restart', async () => {
    const { rig, receiver, another } = await setUp();
    const together = async (rigs, nowMs) => {
      await Promise.all(rigs.map((one, at) => one.check(nowMs + at * 6000)));
      await Promise.all(rigs.map((one) => one.deliver(nowMs + 20_000)));
    };
    await together([rig, await another(), await another()], NOON);
    expect(receiver.types()).toEqual(['alert.firing']);

    const restarted = [await another(), await another()];
    for (const minutes of [1, 16, 17]) await together(restarted, NOON + minutes * MINUTE);
    expect(receiver.types()).toEqual(['alert.firing', 'alert.resolved']);
    expect(await rig.check(NOON + HOUR)).toEqual(['cleared']);
  });

  test('a refused message is retried under the same id, and its resolution waits for it', async () => {
    const { rig, receiver, another } = await setUp();
    await rig.check(NOON);
    await rig.check(NOON + 15 * MINUTE);
    const start = NOON + 15 * MINUTE;
    receiver.answer = () => ({ status: 503 });
    for (const ms of [0, 4999, 5000, 19_999]) await rig.deliver(start + ms);
    receiver.answer = () => ({ status: 429, headers: { 'retry-after': '120' } });
    for (const ms of [20_000, 139_999]) await rig.deliver(start + ms);
    expect(await deliveriesOf(rig)).toMatchObject([
      { status: 'pending', attempts: 3, error: { en: 'HTTP 429' } },
      { status: 'pending', attempts: 0 },
    ]);
    expect((await rig.status()).channels).toMatchObject([{ pending: 2, lastAttempt: { attempts: 3 } }]);

    receiver.answer = () => undefined;
    await (await another()).deliver(start + 140_000);
    expect(receiver.types()).toEqual([...Array(4).fill('alert.firing'), 'alert.resolved']);
    expect(new Set(receiver.requests.map(({ headers }) => headers['webhook-id'])).size).toBe(2);
    expect(await deliveriesOf(rig)).toMatchObject(Array(2).fill({ status: 'delivered', error: null }));
  });

  test('a rule’s next alert waits for the messages of its last, which a collector without the channel leaves alone', async () => {
    const { rig, receiver, another } = await setUp();
    await rig.check(NOON);
    await rig.check(NOON + HOUR);
    await rig.record(turnAt(NOON + 2 * HOUR));
    await rig.check(NOON + 2 * HOUR);
    receiver.answer = () => ({ status: 503 });
    await rig.deliver(NOON + 5 * HOUR);
    expect(await (await another({ channels: {} })).tidy(NOON + 6 * HOUR)).toBe(false);
    receiver.answer = () => undefined;
    await rig.deliver(NOON + 6 * HOUR);
    expect(receiver.types()).toEqual(['alert.firing', 'alert.firing', 'alert.resolved', 'alert.firing']);
  });

  test('a message is given up after its last attempt', async () => {
    const { rig, receiver } = await setUp('wecom');
    receiver.answer = () => ({ body: '{"errcode":93000,"errmsg":"invalid webhook url"}' });
    await rig.check(NOON);
    for (let hour = 0; hour < MAX_ATTEMPTS + 2; hour++) await rig.deliver(NOON + hour * HOUR);
    expect(receiver.requests).toHaveLength(MAX_ATTEMPTS);
    expect(await deliveriesOf(rig)).toMatchObject([
      { status: 'failed', nextAttemptAt: null, error: { en: 'Refused with code 93000: no bot has this address' } },
    ]);
  });

  test('another collector takes over a message only when its lease has run out', async () => {
    const { rig, receiver, another } = await setUp();
    await rig.check(NOON);
    const stuck = Promise.withResolvers();
    receiver.answer = () => stuck.promise;
    const first = rig.deliver(NOON);
    await expect.poll(() => receiver.requests.length).toBe(1);
    receiver.answer = () => undefined;
    const second = await another();
    await second.deliver(NOON + LEASE_MS - 1);
    expect(receiver.requests).toHaveLength(1);
    await second.deliver(NOON + LEASE_MS);
    stuck.resolve({ status: 500 });
    await first;
    expect(await deliveriesOf(rig)).toMatchObject([{ status: 'delivered', attempts: 2, error: null }]);
  });

  test('a removed rule resolves once no collector checks it any longer', async () => {
    const { rig, receiver, another } = await setUp();
    const updated = await another({ rules: [] });
    await rig.check(NOON);
    await rig.check(NOON + 5 * MINUTE);
    expect(await updated.tidy(NOON + 6 * MINUTE)).toBe(false);
    expect([await updated.tidy(NOON + 8 * MINUTE), await updated.tidy(NOON + 9 * MINUTE)]).toEqual([true, false]);
    await updated.deliver(NOON + 9 * MINUTE);
    expect(receiver.requests.map(({ body }) => body.data.resolution)).toEqual([null, 'rule_removed']);
    expect((await updated.status()).firing).toEqual([]);
  });

  test('messages to a removed channel are given up, and history is paged and kept for 90 days', async () => {
    const { rig, another } = await setUp();
    await rig.check(NOON);
    await rig.check(NOON + HOUR);
    await rig.record(turnAt(NOON + 2 * HOUR));
    await rig.check(NOON + 2 * HOUR);
    const updated = await another({ channels: {} });
    await updated.tidy(NOON + 5 * HOUR);
    const givenUp = { status: 'failed', error: { en: 'The channel is no longer in the config' } };
    expect(await deliveriesOf(rig)).toMatchObject(Array(3).fill(givenUp));

    const first = await readAlerts(rig.store, { limit: 1 });
    const second = await readAlerts(rig.store, { limit: 1, cursor: Number(first.nextCursor) });
    expect([first.alerts[0].resolution, second.alerts[0].resolution, second.nextCursor]).toEqual([
      null,
      'cleared',
      null,
    ]);
    await updated.tidy(NOON + 91 * DAY);
    expect((await rig.history()).map(({ resolution }) => resolution)).toEqual([null]);
  });

  test('announcements keep to the rate limit, let an alert go first, and are dropped once expired', async () => {
    const start = Date.now() + HOUR;
    const { rig, receiver, another } = await setUp('dingtalk', start);
    await announce(rig, 'soon', start + 1000);
    for (const id of ['a', 'b']) await announce(rig, id, start + HOUR);
    await rig.check(start);
    const second = await another();
    for (const ms of [0, 3000, 3200]) await Promise.all([rig.deliver(start + ms), second.deliver(start + ms)]);
    expect(receiver.requests.map(({ body }) => body.text.content.split('\n').at(-1).split('?')[0])).toEqual([
      'http://navlog.localhost/team/sessions',
      'http://navlog.localhost/team/approvals/a',
    ]);
    await rig.tidy(start + 4000);
    expect((await rig.status()).channels[0].pending).toBe(1);
  });

  test('an announcement waits for the origins of its own request, but never past a short timeout', async () => {
    const { rig, receiver } = await setUp();
    const [start, expiresMs] = [Date.now(), Date.now() + HOUR];
    for (const id of ['traced', 'untraced']) await announce(rig, id, expiresMs);
    await rig.store.db.write((trx) => completeAnnouncement(trx, { id: 'traced', expiresMs, doubts: ['untrusted'] }));
    const due = await rig.store.db.read.selectFrom('alert_deliveries').select('due_ms').orderBy('id').execute();
    expect(due[1].due_ms).toBeGreaterThanOrEqual(start + 5000);
    await rig.deliver(due[0].due_ms);
    expect(receiver.requests.map(({ body }) => body.data)).toMatchObject([{ id: 'traced', doubts: ['untrusted'] }]);

    const soon = Date.now() + 4000;
    await announce(rig, 'short', soon);
    await rig.deliver(soon - 1);
    expect(receiver.requests.map(({ body }) => body.data.id)).toContain('short');
  });

  test('only the named channels announce approvals, and erasing a value removes what is unsent', async () => {
    const { receiver, another } = await setUp();
    const channels = { ops: receiver.channel('webhook'), desk: receiver.channel('webhook') };
    const rig = await another({ channels, approvals: 'desk' });
    await announce(rig, 'a', Date.now() + HOUR, 'call-ann');
    await announce(rig, 'b', Date.now() + HOUR);
    const target = { holdsValue: (text) => text.includes('call-ann') };
    expect(await rig.store.db.write((trx) => forgetAlerts[0].erase(trx, target, false))).toBe(1);
    expect((await rig.status()).channels.map(({ pending }) => pending)).toEqual([0, 1]);
  });
});
