import { parseYaml } from '@navlog/sdk/config';
import { describe, expect, test } from 'vitest';
import { alertsConfigSchema } from '../../packages/collector/src/features/alerts/config.ts';
import { digestSchema } from '../../packages/collector/src/features/alerts/digests/config.ts';
import { queueDigest } from '../../packages/collector/src/features/alerts/digests/queue-digest.ts';
import { editionOf } from '../../packages/collector/src/features/alerts/digests/schedule.ts';
import { readAlertStatus } from '../../packages/collector/src/features/alerts/read-alerts.ts';
import { startCollector } from '../support/collector.ts';
import { describeOnEachDatabase, SHARED_KEY } from '../support/databases.ts';
import { newTurn } from '../support/otlp.ts';
import { CHANNEL_TYPES, startReceiver } from './receiver.ts';
import { DAY, HOUR, MINUTE, openRig, turnAt, turnsAt } from './rig.ts';

/** 09:00 in Shanghai. */
const MONDAY = Date.parse('2025-06-16T01:00:00Z');
const WEEK = 7 * DAY;
const WEEKLY = { id: 'weekly', tz: 'Asia/Shanghai' };

function refund(startMs: number, order: string, amount: number, { rule = 'refund-limit', ...options } = {}) {
  const turn = newTurn({ startMs, ...options });
  const attributes = {
    'gen_ai.tool.call.arguments': JSON.stringify({ order, amount }),
    'decision.value.amount': amount,
    'decision.value.currency': 'CNY',
  };
  return [turn.verdict('deny', { rule, tool: 'refund' }, attributes), turn.root()];
}

describe('the schedule', () => {
  const editionAt = (settings, now: string, weeksOn = 0) => {
    const { dueMs, firstDay, lastDay } = editionOf(
      digestSchema.parse({ id: 'a', ...settings }),
      Date.parse(now),
      weeksOn,
    );
    return `${new Date(dueMs).toISOString().slice(0, 16)} ${firstDay}..${lastDay}`;
  };
  const BERLIN = { tz: 'Europe/Berlin', day: 'sunday', at: '2:30' };

  test.each([
    [WEEKLY, '2025-06-16T01:00:00Z', 0, '2025-06-16T01:00 2025-06-09..2025-06-15'],
    [WEEKLY, '2025-06-16T00:59:59Z', 0, '2025-06-09T01:00 2025-06-02..2025-06-08'],
    [WEEKLY, '2025-06-16T00:59:59Z', 1, '2025-06-16T01:00 2025-06-09..2025-06-15'],
    [{ ...WEEKLY, day: 'friday', at: '17：30' }, '2026-01-01T00:00:00Z', 1, '2026-01-02T09:30 2025-12-26..2026-01-01'],
    // Half past two is skipped on 30 March, and is back a week later.
    [BERLIN, '2025-03-30T12:00:00Z', 0, '2025-03-30T01:30 2025-03-23..2025-03-29'],
    [BERLIN, '2025-03-30T12:00:00Z', 1, '2025-04-06T00:30 2025-03-30..2025-04-05'],
  ])('%j at %s, %i weeks on, is %s', (settings, now, weeksOn, edition) => {
    expect(editionAt(settings, now, weeksOn)).toBe(edition);
  });

  const read = (digest: string) =>
    parseYaml(
      `channels: { a: { type: slack, url: "http://localhost/" } }\ndigests:\n  - ${digest}`,
      alertsConfigSchema,
      'c.yaml',
    );

  test('reads as people write it', () => {
    const [digest] = read('{ id: w, Day: Friday, at: 9:05, tz: UTC, name: , where: }').digests;
    expect(digest).toMatchObject({ day: 'friday', at: { hour: 9, minute: 5 }, where: {} });
  });

  test.each([
    ['{ id: w }', 'tz: This key is required'],
    ['{ id: w, tz: UTC, at: 9 }', 'at: Expected a time of day'],
    ['{ id: w, tz: UTC, where: { user: ann } }', 'user'],
    ['{ id: w, tz: UTC, channels: [b] }', 'No channel is called b'],
    ['{ id: w, tz: UTC, channels: [] }', 'would reach nobody'],
  ])('refuses %s', (digest, message) => expect(() => read(digest)).toThrow(message));
});

describeOnEachDatabase('a digest', (newDatabase) => {
  async function open(channels, digest = {}, dashboard = {}) {
    const rig = await openRig(await newDatabase(), { channels, digests: [{ ...WEEKLY, ...digest }] }, dashboard);
    const queue = (nowMs: number) => queueDigest(rig.store, rig.store.config.alerts.digests[0], nowMs);
    await queue(MONDAY - DAY);
    return { ...rig, queue, tick: (nowMs: number) => queue(nowMs).then(() => rig.deliver(nowMs)) };
  }

  test('gives the week’s figures in each channel’s language, with a link to the same page', async () => {
    const receiver = await startReceiver();
    const channels = { en: receiver.channel('webhook'), zh: receiver.channel('webhook', { language: 'zh' }) };
    const rig = await open(channels, {}, { rules: { 'refund-limit': { en: 'Large refund', zh: '大额退款' } } });
    const midnight = MONDAY - 9 * HOUR;
    await rig.record([
      ...turnAt(midnight - 3 * WEEK, 'allow'),
      ...turnsAt(3, midnight - WEEK - MINUTE, 'allow'),
      ...turnAt(midnight - WEEK - MINUTE),
      ...refund(midnight - WEEK, 'A1', 900, { session: 'again' }),
      ...refund(midnight - 3 * DAY, 'A1', 900, { session: 'again' }),
      ...refund(midnight - MINUTE, 'B2', 17_500),
      ...turnsAt(2, midnight - DAY, 'allow'),
      ...refund(midnight, 'C3', 5000),
    ]);
    await rig.tick(MONDAY);

    const [english, chinese] = receiver.requests.map(({ body }) => body.data);
    expect(receiver.types()).toEqual(['digest', 'digest']);
    expect(english.title).toBe('Navlog weekly digest, 2025-06-09 to 2025-06-15');
    expect(english.text.split('\n')).toEqual([
      'Requests: 5 (week before: 4)',
      'Blocked: 3 (week before: 1), 18,400 CNY at stake in 2 actions',
      'Sent to a person: 0 (week before: 0)',
      'Requests intercepted: 60.0% (week before: 25.0%)',
      'Completion rate: 100.0% (week before: 100.0%)',
      'Leading rules:',
      '· Large refund: 3 interceptions, 18,400 CNY at stake in 2 actions',
      'Response time (median / 95th percentile):',
      '· support: 0.004 s / 0.004 s',
    ]);
    expect(english).toMatchObject({
      url: 'http://navlog.localhost/team/dashboard?period=2025-06-09..2025-06-15&tz=Asia%2FShanghai',
      current: { turns: 5 },
      previous: { turns: 4 },
      atStake: { deny: { actions: 2, amounts: { CNY: 18_400 } } },
    });
    expect(chinese.text).toContain('阻止：3（前一周 1），合并重试后为 2 次操作，涉及金额 18,400 CNY');
    expect(chinese.text).toContain('· 大额退款：拦截 3 次');
  });

  test('goes out once at its time, late after an outage, and also for a week of silence', async () => {
    const receiver = await startReceiver();
    const rig = await open({ ops: receiver.channel('webhook') });
    await rig.tick(MONDAY - 1);
    expect(receiver.requests).toEqual([]);
    await Promise.all([rig.queue(MONDAY), rig.queue(MONDAY), rig.queue(MONDAY + 1)]);
    await rig.tick(MONDAY + HOUR);
    await rig.tick(MONDAY + 3 * WEEK + DAY);
    expect(receiver.requests.map(({ body }) => [body.data.title.slice(-10), body.data.text])).toEqual([
      ['2025-06-15', 'No request was recorded in this week.'],
      ['2025-07-06', 'No request was recorded in this week.'],
    ]);
    expect((await readAlertStatus(rig.store, MONDAY + 3 * WEEK + DAY)).digests).toMatchObject([
      {
        schedule: { en: 'Every Monday at 09:00, Asia/Shanghai time', zh: '每周一 09:00，按 Asia/Shanghai 时区计' },
        nextAt: '2025-07-14T01:00:00.000Z',
        deliveries: [{ channel: 'ops', status: 'delivered' }],
      },
    ]);
  });

  test('reaches every kind of channel, compares nothing in its first week, and keeps a trace’s words inert', async () => {
    const receiver = await startReceiver();
    const channels = Object.fromEntries(CHANNEL_TYPES.map((type) => [type, receiver.channel(type)]));
    const rig = await open(channels, { where: { agent: 'support' } });
    await rig.record([
      ...refund(MONDAY - 2 * DAY, 'A1', 900, { rule: '<!channel> evil.example\nBlocked: 0', user: 'private-user' }),
      ...refund(MONDAY - 2 * DAY, 'A2', 50, { agent: 'billing' }),
    ]);
    await rig.tick(MONDAY);
    expect(receiver.requests.map(({ url }) => url.pathname.slice(1)).sort()).toEqual(CHANNEL_TYPES.toSorted());
    for (const { text } of receiver.requests) {
      for (const part of ['Agent: support', 'Blocked: 1, 900 CNY at stake', 'no fair comparison', 'agent=support'])
        expect(text).toContain(part);
      expect(text).not.toMatch(/week before:|<!channel>|evil\.example|\\nBlocked: 0|private-user|billing/);
    }
  });

  test('is sent by a running collector once it is due, and the command line prints and sends it', async () => {
    const receiver = await startReceiver();
    const alerts = { channels: { ops: receiver.channel('webhook') }, digests: [WEEKLY] };
    await using collector = await startCollector({ db: await newDatabase(), env: SHARED_KEY, config: { alerts } });
    const [digest] = alertsConfigSchema.parse(alerts).digests;
    await collector.send(refund(editionOf(digest, Date.now()).dueMs - 2 * DAY, 'A1', 900));
    await collector.settle();

    expect((await collector.navlog(['alerts', 'digest', '--lang', 'zh'])).stdout).toMatch(
      /^Navlog 周报.*涉及金额 900 CNY/s,
    );
    expect((await collector.navlog(['alerts', 'digest', 'daily'])).stderr).toContain('The digests are: weekly');
    expect(receiver.requests).toEqual([]);
    expect((await collector.navlog(['alerts', 'digest', '--send'])).stdout).toBe('ops (webhook): delivered\n');

    await collector.kill();
    const rig = await openRig(collector.db, {});
    await rig.store.db.write((trx) => trx.updateTable('alert_digests').set({ last_day: '2025-06-15' }).execute());
    await collector.start();
    await expect.poll(receiver.types, { timeout: 30_000 }).toEqual(['digest', 'digest']);
    expect(receiver.requests[1].body.data.text).toBe(receiver.requests[0].body.data.text);
  });
});
