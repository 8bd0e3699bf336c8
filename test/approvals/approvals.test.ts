import { expect, test } from 'vitest';
import type { TestCollector } from '../support/collector.ts';
import { describeOnEachDatabase } from '../support/databases.ts';
import { hex } from '../support/otlp.ts';
import { useTwoCollectors } from '../support/two-collectors.ts';
import { approvalRequest, consume, decide, openRequest } from './requests.ts';

describeOnEachDatabase('approvals on two collectors', (newDatabase) => {
  let one: TestCollector;
  let two: TestCollector;
  useTwoCollectors(newDatabase, (started) => ([one, two] = started));

  const state = (id, waitMs = 0) => one.get(`agent/approvals/${id}`, { waitMs });

  test('an agent that waits on one hears of a decision made on the other', async () => {
    const id = await openRequest(one);
    expect(await state(id, 30)).toMatchObject({ status: 'pending', approvers: [], decidedAt: null });
    const waiting = state(id, 20_000);
    await decide(two, id, 'Mei', 'approve', 'Photos confirm it');
    expect(await waiting).toMatchObject({ status: 'approved', approvers: ['Mei'], comment: 'Photos confirm it' });
  });

  test('a repeat changes nothing, and the id cannot be taken for another call', async () => {
    const id = await openRequest(one);
    await decide(one, id, 'Mei', 'reject');
    expect(await two.post(`agent/approvals/${id}`, approvalRequest(), 'PUT')).toMatchObject({ status: 'rejected' });
    const other = approvalRequest({ digest: 'cd'.repeat(32) });
    await expect(two.post(`agent/approvals/${id}`, other, 'PUT')).rejects.toThrow('409');
  });

  test('an approval is bound to its arguments and used once', async () => {
    const id = await openRequest(one);
    expect(await consume(one, id)).toBe('not_approved');
    await decide(one, id, 'Mei');
    expect(await consume(one, id, 'consumer-x', 'cd'.repeat(32))).toBe('mismatch');
    const consumers = Array.from({ length: 8 }, (_, n) => `consumer-${n}`);
    const results = await Promise.all(consumers.map((name, n) => consume(n % 2 ? one : two, id, name)));
    expect(results.toSorted()).toEqual(['granted', ...Array(7).fill('used')]);
    expect(await consume(two, id, consumers[results.indexOf('granted')])).toBe('granted');
    expect((await one.get(`approvals/${id}`)).usedAt).not.toBeNull();
  });

  test('people who decide at once give one result', async () => {
    for (let round = 0; round < 5; round++) {
      const id = await openRequest(one);
      const answers = await Promise.allSettled([decide(one, id, 'Mei', 'approve'), decide(two, id, 'Tom', 'reject')]);
      const won = answers.filter(({ status }) => status === 'fulfilled').map(({ value }) => value);
      expect(won).toHaveLength(1);
      expect(answers.find(({ reason }) => reason).reason.message).toMatch(/409.*already/);
      expect(await state(id)).toMatchObject({ status: won[0].status, approvers: [won[0].votes[0].approver] });
    }
  });

  test('two approvals must come from two people, and one rejection settles it', async () => {
    const id = await openRequest(one, { approversNeeded: 2 });
    expect((await decide(one, id, 'Mei Lin')).status).toBe('pending');
    expect((await decide(two, id, 'Mei Lin')).votes).toHaveLength(1);
    for (const name of [' mei  LIN', 'Ｍｅｉ Lin\u200b'])
      await expect(decide(two, id, name)).rejects.toThrow('different person');
    expect(await consume(one, id)).toBe('not_approved');
    await decide(two, id, 'Tom');
    expect(await state(id)).toMatchObject({ status: 'approved', approvers: ['Mei Lin', 'Tom'] });

    const refused = await openRequest(one, { approversNeeded: 2 });
    await decide(one, refused, 'Mei', 'approve', 'Fine');
    await decide(one, refused, 'Tom', 'reject', 'Refunded last week');
    expect(await state(refused)).toMatchObject({
      status: 'rejected',
      approvers: ['Tom'],
      comment: 'Refunded last week',
    });
  });

  test('an open collector asks for a name', async () => {
    const id = await openRequest(one);
    for (const name of [undefined, ' ', '\u200b']) await expect(decide(one, id, name)).rejects.toThrow(/400.*name/);
  });

  test('a request that has expired or been withdrawn cannot be approved', async () => {
    const lapsed = await openRequest(one, { timeoutMs: 50 });
    expect((await state(lapsed, 20_000)).status).toBe('expired');
    const withdrawn = await openRequest(one);
    expect((await one.post(`agent/approvals/${withdrawn}/withdraw`, {})).status).toBe('expired');
    for (const id of [lapsed, withdrawn]) {
      await expect(decide(two, id, 'Mei')).rejects.toThrow(/409.*expired/);
      expect(await consume(two, id)).toBe('not_approved');
    }
  });

  test('a sampled review is listed apart and permits nothing', async () => {
    const before = await one.get('approval-counts');
    const id = await openRequest(one, {}, 'reviews');
    expect(await two.get('approval-counts')).toEqual({ ...before, reviews: before.reviews + 1 });
    expect((await one.get('approvals', { view: 'reviews' })).items).toMatchObject([{ id, expiresAt: null }]);
    await decide(one, id, 'Mei');
    await expect(consume(one, id)).rejects.toThrow('404');
  });

  test('the inbox leads with what expires first, drops what has lapsed, and pages without gaps', async () => {
    const lapsed = await openRequest(one, { timeoutMs: 1 });
    const urgent = await openRequest(one, { timeoutMs: 120_000 });
    await expect.poll(async () => (await two.get('approvals')).items[0].id).toBe(urgent);
    for (const view of ['waiting', 'history']) {
      const ids = [];
      for (let page = { nextCursor: '' }; page.nextCursor !== null; ) {
        page = await one.get('approvals', { view, limit: 2, ...(page.nextCursor && { cursor: page.nextCursor }) });
        ids.push(...page.items.map(({ id }) => id));
      }
      expect(ids).toEqual((await one.get('approvals', { view })).items.map(({ id }) => id));
      expect(ids.includes(lapsed)).toBe(view === 'history');
    }
  });

  test('any text is stored as it came', async () => {
    const odd = 'a\0b \ud800 "__proto__" 退款';
    const id = await openRequest(one, { input: odd, tool: odd, sessionId: odd, user: odd, reason: odd });
    await decide(one, id, 'M\0ei', 'approve', odd);
    expect(await two.get(`approvals/${id}`)).toMatchObject({ input: odd, tool: odd, votes: [{ comment: odd }] });
  });

  test("spend is the sum of the others' highest reports", async () => {
    const key = `k${hex(8)}`;
    const sync = async (collector, reporterId, spent, scope = 'day') =>
      (await collector.post('agent/spend', { reporterId, entries: [{ scope, key, spent }] })).others[0];
    expect(await sync(one, 'reporter-a', { CNY: 2.5 })).toEqual({});
    expect(await sync(two, 'reporter-b', { CNY: 1, USD: 0.25 })).toEqual({ CNY: 2.5 });
    await sync(one, 'reporter-a', { CNY: 4 });
    await sync(two, 'reporter-a', { CNY: 3 });
    expect(await sync(one, 'reporter-c', {})).toEqual({ CNY: 5, USD: 0.25 });
    expect(await sync(one, 'reporter-c', {}, 'session')).toEqual({});
    expect(await one.post('agent/spend', { reporterId: 'reporter-c', entries: [] })).toEqual({ others: [] });
  });

  test('policy versions are kept once, with who uses which and their grants', async () => {
    const source = (expires) =>
      `roles: { support: {} }\ngrants: [{ role: support, tool: refund, expires: ${expires} }]\n`;
    const register = (version, text, agent, loadedAt) =>
      one.post('agent/policies', { version, source: text, agent, environment: null, loadedAt });
    await register('v1', source('2031-01-01'), 'support', '2020-01-01T00:00:00Z');
    await register('v2', source('2032-01-01'), 'support', '2020-03-01T00:00:00Z');
    await register('v1', source('2031-01-01'), 'support', '2020-02-01T00:00:00Z');
    const { versions, grants } = await two.get('policies');
    expect(versions).toMatchObject([
      { version: 'v2', uses: [{ agent: 'support', environment: null, current: true }] },
      { version: 'v1', lastLoadedAt: '2020-02-01T00:00:00.000Z', uses: [{ current: false }] },
    ]);
    expect(grants).toMatchObject([{ version: 'v2', tool: 'refund', expiresAt: '2032-01-01T00:00:00.000Z' }]);
    expect((await two.get(`policies/${versions[1].id}`)).source).toBe(source('2031-01-01'));
  });

  test('a stopping collector ends its long polls, and the request survives', async () => {
    const id = await openRequest(two, { approversNeeded: 2 });
    await decide(two, id, 'Mei');
    const waiting = two.get(`agent/approvals/${id}`, { waitMs: 25_000 });
    await two.get(`agent/approvals/${id}`, { waitMs: 300 });
    expect(await two.kill()).toBe(0);
    expect((await waiting).status).toBe('pending');
    await two.start();
    await decide(two, id, 'Tom');
    expect(await consume(two, id)).toBe('granted');
  });
});
