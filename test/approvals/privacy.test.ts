import { parsePolicy } from '@navlog/sdk/policy';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { forgetRequests } from '../../packages/collector/src/features/approvals/forget.ts';
import { forgetOldSpend } from '../../packages/collector/src/features/approvals/spend.ts';
import { openDatabase } from '../../packages/collector/src/store/database/open-database.ts';
import { startCollector, type TestCollector } from '../support/collector.ts';
import { describeOnEachDatabase, SHARED_KEY } from '../support/databases.ts';
import { DIGEST, decide, openRequest } from './requests.ts';

const PHONE = '13800138000';
const EMAIL = 'mei.lin@qq.com';
const DAY_MS = 86_400_000;
const POLICY = `# Ask ${EMAIL} before changing this.
version: "2026-12-01"
tools: { lookup: { risk: read, mask: [phone, address, password] } }
budgets: { turn: { tokens: 8000 } }
rules:
  - { id: barred, when: "args.to == '${PHONE}'", outcome: deny, reason: ${EMAIL} }
  - id: escaped
    outcome: deny
    when: >-
      user.id == "${EMAIL}"
    message: "Call \\x31${PHONE.slice(1)}"
`;

describeOnEachDatabase('what approvals keep', (newDatabase) => {
  let collector: TestCollector;
  let db: Awaited<ReturnType<typeof openDatabase>>;
  beforeAll(async () => {
    collector = await startCollector({ db: await newDatabase(), env: SHARED_KEY });
    db = await openDatabase(collector.db);
  });
  afterAll(() => Promise.all([db?.close(), collector?.stop()]));

  const exists = async (id) => (await collector.fetch(`/api/v1/approvals/${id}`)).ok;
  const erase = (target) => collector.post('erasures', { ...target, confirm: true });

  test('no sensitive value or guessable digest is stored, and a redacted policy is still a policy', async () => {
    const texts = [
      'sessionId',
      'callId',
      'agent',
      'environment',
      'user',
      'input',
      'tool',
      'rule',
      'reason',
      'category',
      'policyVersion',
    ];
    const fields = { ...Object.fromEntries(texts.map((name) => [name, PHONE])), arguments: `{"to":"${EMAIL}"}` };
    const id = await openRequest(collector, fields);
    await openRequest(collector, fields, 'reviews');
    expect((await decide(collector, id, 'Mei', 'reject', `Rang ${PHONE}`)).arguments).toMatch(
      /^\{"to":"\[email:\w+\]"\}$/,
    );
    await collector.post('agent/spend', {
      reporterId: 'reporter',
      entries: [{ scope: 'session', key: PHONE, spent: { CNY: 1 } }],
    });
    const loadedAt = new Date().toISOString();
    await collector.post('agent/policies', {
      version: PHONE,
      source: POLICY,
      agent: PHONE,
      environment: PHONE,
      loadedAt,
    });

    const tables = ['approvals', 'spend', 'policy_versions', 'policy_uses', 'audit_log'];
    const stored = JSON.stringify(
      await Promise.all(tables.map((name) => db.read.selectFrom(name).selectAll().execute())),
    );
    for (const secret of [PHONE.slice(1), EMAIL, DIGEST.slice(0, 16)])
      expect(stored + collector.output).not.toContain(secret);

    const [version] = (await collector.get('policies')).versions;
    const { data } = parsePolicy((await collector.get(`policies/${version.id}`)).source);
    expect(version.redacted).toBe(true);
    expect({ ...data, rules: [] }).toEqual({ ...parsePolicy(POLICY).data, rules: [] });
    expect(data.rules[0].when).toMatch(/^args.to == '\[phone:\w{10}\]'$/);
  });

  test('each decision is in the audit log', async () => {
    const id = await openRequest(collector, { approversNeeded: 2 });
    await decide(collector, id, 'Mei');
    await decide(collector, id, 'Tom', 'reject');
    const rows = await db.read
      .selectFrom('audit_log')
      .selectAll()
      .where('details', 'like', `%${id}%`)
      .orderBy('id')
      .execute();
    expect(rows.map(({ actor, action, details }) => [actor, action, JSON.parse(details).status])).toEqual([
      ['Mei', 'approval.approved', 'pending'],
      ['Tom', 'approval.rejected', 'rejected'],
    ]);
  });

  test('erasure takes the requests of a user, a session or a value, even with no trace stored', async () => {
    const ids = [
      await openRequest(collector, { user: 'u-gone' }),
      await openRequest(collector, { sessionId: 's-gone' }),
      await openRequest(collector, { arguments: JSON.stringify({ to: PHONE }) }),
      await openRequest(collector),
    ];
    for (const target of [{ user: 'u-gone' }, { session: 's-gone' }, { value: PHONE }]) await erase(target);
    expect(await Promise.all(ids.map(exists))).toEqual([false, false, false, true]);
    expect((await collector.get('policies')).versions).toEqual([]);
  });

  test('retention spares what an agent could still use, and sessions that are held', async () => {
    const ids = [
      await openRequest(collector, { timeoutMs: 1 }),
      await openRequest(collector, {}, 'reviews'),
      await openRequest(collector, { timeoutMs: 1, sessionId: 's-held' }),
      await openRequest(collector),
    ];
    await db.write((trx) =>
      trx.insertInto('retention_holds').values({ session_id: 's-held', holder: 'test' }).execute(),
    );
    await db.write((trx) => forgetRequests.expire(trx, Date.now() + 1));
    expect(await Promise.all(ids.map(exists))).toEqual([false, false, true, true]);
  });

  test('spend is forgotten 35 days after it last rose', async () => {
    const sync = async (reporterId, spent) =>
      (await collector.post('agent/spend', { reporterId, entries: [{ scope: 'day', key: 'some-day', spent }] })).others;
    await sync('reporter-a', { CNY: 2 });
    await forgetOldSpend(db, Date.now() + 34 * DAY_MS);
    expect(await sync('reporter-b', {})).toEqual([{ CNY: 2 }]);
    await forgetOldSpend(db, Date.now() + 36 * DAY_MS);
    expect(await sync('reporter-b', {})).toEqual([{}]);
  });
});
