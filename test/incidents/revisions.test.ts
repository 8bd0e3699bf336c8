import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { startCollector, type TestCollector } from '../support/collector.ts';
import { describeOnEachDatabase, SHARED_KEY } from '../support/databases.ts';
import { openWith } from './open-incident.ts';

describeOnEachDatabase('two people on one incident', (newDatabase) => {
  let collector: TestCollector;
  const ask = (method, path, body = undefined, language = 'en') =>
    collector.fetch(`/api/v1/incidents/${path}`, {
      method,
      body: body && JSON.stringify(body),
      headers: { 'content-type': 'application/json', 'accept-language': language },
    });

  beforeAll(async () => {
    collector = await startCollector({ db: await newDatabase(), env: SHARED_KEY });
  });
  afterAll(() => collector.stop());

  test.each(['title', 'summary', 'remedy'])(
    'of many writes of the %s from one revision, one is taken',
    async (field) => {
      const { id, revisions } = (await openWith(collector)).incident;
      const texts = ['a', 'b', 'c', 'd', 'e', 'f'];
      const answers = await Promise.all(texts.map((text) => ask('PATCH', id, { [field]: text, basedOn: revisions })));
      const statuses = answers.map(({ status }) => status);
      expect(statuses.toSorted()).toEqual([200, 409, 409, 409, 409, 409]);
      expect((await collector.get(`incidents/${id}`))[field]).toBe(texts[statuses.indexOf(200)]);
    },
  );

  test('other fields and repeats do not collide, a refusal changes nothing, and basedOn may be left out', async () => {
    const { incident, change } = await openWith(collector);
    const basedOn = incident.revisions;
    const first = await change({ summary: 'Call 13900139001', basedOn });
    expect((await change({ summary: 'Call 13900139001', basedOn })).revisions).toEqual(first.revisions);
    const both = await change({ remedy: 'A rule', basedOn });
    expect(both).toMatchObject({ summary: first.summary, remedy: 'A rule' });

    const refused = await ask('PATCH', incident.id, { title: 'T', cause: 'bypassed', remedy: 'None', basedOn }, 'zh');
    expect([refused.status, (await refused.json()).message]).toEqual([409, expect.stringContaining('其他人修改')]);
    expect(await collector.get(`incidents/${incident.id}`)).toEqual(both);
    expect((await change({ remedy: 'None' })).remedy).toBe('None');
  });

  test('a note is neither replaced nor unpinned from an old revision, even after it was pinned anew', async () => {
    const { incident, pin, traceId, toolId } = await openWith(collector);
    const path = `${incident.id}/pins/${traceId}/${toolId}`;
    const [{ revision }] = (await pin(toolId, 'First')).pins;
    expect((await ask('DELETE', `${path}?basedOn=${revision}`)).status).toBe(200);
    await pin(toolId, 'Second');
    expect((await ask('PUT', path, { note: 'Stale', basedOn: revision })).status).toBe(409);
    expect((await ask('DELETE', `${path}?basedOn=${revision}`)).status).toBe(409);
    expect((await pin(toolId)).pins).toMatchObject([{ note: 'Second' }]);
  });

  test('an erasure is not undone from an old revision', async () => {
    const { incident, change } = await openWith(collector);
    const { summary, revisions } = await change({ summary: 'Call 13900139007' });
    await collector.post('erasures', { value: '13900139007', confirm: true });
    expect((await ask('PATCH', incident.id, { summary: `${summary} soon`, basedOn: revisions })).status).toBe(409);
  });

  test('further redaction makes no conflict', async () => {
    const { incident, change } = await openWith(collector);
    const { revisions } = await change({ summary: 'About ORDER-123456' });
    writeFileSync(join(collector.dir, 'config.yaml'), 'redaction: { patterns: { order: ["ORDER-[0-9]+"] } }');
    expect(await collector.navlog(['reindex', '--redact'])).toMatchObject({ code: 0 });
    expect((await collector.get(`incidents/${incident.id}`)).summary).toMatch(/^About \[order:/);
    expect((await change({ summary: 'About an order', basedOn: revisions })).summary).toBe('About an order');
  });
});
