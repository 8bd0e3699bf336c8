import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { startCollector, type TestCollector } from '../support/collector.ts';
import { consume, decide, openRequest } from './requests.ts';

const HOLDERS = { agent: 'ingest', vera: 'viewer', mei: 'approver' };
const tokens = {};
let collector: TestCollector;
const as = (name) => Object.assign(collector, { token: tokens[name] });

beforeAll(async () => {
  collector = await startCollector();
  for (const [name, role] of Object.entries(HOLDERS))
    tokens[name] = (await collector.navlog(['token', 'create', name, '--role', role])).stdout.trim();
  await vi.waitUntil(async () => (await collector.fetch('/api/v1/approvals')).status === 401, 15_000);
});
afterAll(() => collector?.stop());

test('an agent can ask but neither decide nor read the inbox, and a viewer can only read', async () => {
  const id = await openRequest(as('agent'));
  await expect(decide(as('agent'), id, 'Mei')).rejects.toThrow('403');
  await expect(as('agent').get(`approvals/${id}`)).rejects.toThrow('403');
  await expect(decide(as('vera'), id, 'Mei')).rejects.toThrow('403');
  expect((await as('vera').get(`approvals/${id}`)).status).toBe('pending');
  await expect(consume(as('mei'), id)).rejects.toThrow('403');
});

test('the approver is whoever signed in, whatever name they send', async () => {
  const id = await openRequest(as('agent'), { approversNeeded: 2 });
  expect((await decide(as('mei'), id, 'Tom')).votes).toMatchObject([{ approver: 'mei' }]);
  expect((await decide(as('mei'), id, 'Ana')).votes).toMatchObject([{ approver: 'mei' }]);
  expect(await consume(as('agent'), id)).toBe('not_approved');
});
