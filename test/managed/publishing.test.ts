import { renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { startCollector } from '../support/collector.ts';
import { describeOnEachDatabase, SHARED_KEY } from '../support/databases.ts';
import { change, over, policy } from './rig.ts';

const PHONE = '13812345678';
const BARRED = `version: v1
tools: { refund: { risk: write } }
rules:
  - { id: barred, when: "args.phone == '${PHONE}'", outcome: deny } # 黑名单
`;
const CASES = `- { name: small, tool: refund, args: { amount: 80, name: 张三丰 }, expect: allow }
- { name: large, tool: refund, args: { amount: 900 }, expect: deny }
`;

let agents = 0;
let agent: string;
beforeEach(() => {
  agent = `agent-${++agents}`;
});

/** The same collector, as the holder of a token. */
const as = (collector, token) => {
  const ask = (path, method, body, headers = {}) =>
    fetch(`${collector.url}/api/v1/${path}`, {
      method,
      body: body && JSON.stringify(body),
      headers: { 'content-type': 'application/json', ...(token && { authorization: `Bearer ${token}` }), ...headers },
    }).then(async (response) => ({ status: response.status, ...(response.status !== 204 && (await response.json())) }));
  return {
    get: (path, query = {}) => ask(`${path}?${new URLSearchParams(query)}`, 'GET', undefined),
    post: (path, body, headers = {}) => ask(path, 'POST', body, headers),
    remove: (path) => ask(path, 'DELETE', undefined),
  };
};

async function tokenFor(collector, name, role, ...limit) {
  return as(collector, (await collector.navlog(['token', 'create', name, '--role', role, ...limit])).stdout.trim());
}

const report = (more = {}) => ({
  followerId: crypto.randomUUID(),
  kind: 'sdk',
  agent,
  environment: null,
  tag: null,
  version: null,
  trialVersion: null,
  problem: null,
  ...more,
});
const ordersOf = async (client, more = {}) => (await client.post('agent/managed-policy', report(more))).orders;
const enforce = (client, source, more = {}) => change(client, { agent }, { action: 'enforce', source, ...more });

describeOnEachDatabase('managed policies', (newDatabase) => {
  let [one, other] = [];
  let [ana, bo, viewer, guard, admin] = [];
  beforeAll(async () => {
    const options = { db: await newDatabase(), env: SHARED_KEY, config: { policies: { second_person: ['live'] } } };
    one = await startCollector(options);
    other = await startCollector(options);
    ana = await tokenFor(one, 'ana', 'publisher');
    bo = await tokenFor(other, 'bo', 'publisher');
    viewer = await tokenFor(one, 'vi', 'viewer');
    guard = await tokenFor(other, 'bot', 'ingest');
    admin = await tokenFor(one, 'root', 'admin');
  });
  afterAll(() => Promise.all([one?.stop(), other?.stop()]));
  const at = () => ({ agent, environment: 'test' });
  const act = (client, action, more = {}, place = at()) => change(client, place, { action, ...more });
  const audited = async (action) =>
    (await admin.get('audit', { action })).entries.filter(({ details }) => details.agent === agent).reverse();

  test('of editors who began at one revision, through two collectors, one wins and the others are told', async () => {
    await act(ana, 'enforce', { source: policy('v1') });
    const edits = [ana, bo, ana, bo].map((client, index) =>
      client.post('managed-policy', { ...at(), baseRevision: 1, action: 'enforce', source: policy(`e${index}`) }),
    );
    const [won, ...lost] = (await Promise.all(edits)).sort((a, b) => a.status - b.status);
    const refusal = { status: 409, message: expect.stringContaining(`revision 2, by ${won.enforced.actor}`) };
    expect(lost).toEqual([refusal, refusal, refusal]);
    expect((await ordersOf(guard, { environment: 'test' })).policy.version).toBe(won.enforced.version);
  });

  test('a second rollback goes further back, and every step is in the history and the audit log', async () => {
    for (const version of ['v1', 'v2', 'v3']) await act(ana, 'enforce', { source: policy(version), note: version });
    expect(await act(bo, 'roll_back')).toMatchObject({ enforced: { version: 'v2' }, previous: { version: 'v1' } });
    const { enforced, history } = await act(bo, 'roll_back');
    expect(enforced.version).toBe('v1');
    expect(await act(bo, 'roll_back')).toMatchObject({ status: 422 });
    const to = history.find(({ version }) => version === 'v3').textId;
    expect(await act(bo, 'roll_back', { to }, { agent, environment: 'else' })).toMatchObject({ status: 404 });
    expect(await act(bo, 'roll_back', { to })).toMatchObject({
      enforced: { version: 'v3' },
      previous: { version: 'v1' },
    });
    expect(
      (await audited('policy')).map(({ actor, action, details }) => `${actor} ${action} ${details.version}`),
    ).toEqual([
      'ana policy.enforced v1',
      'ana policy.enforced v2',
      'ana policy.enforced v3',
      'bo policy.rolled_back v2',
      'bo policy.rolled_back v1',
      'bo policy.rolled_back v3',
    ]);
  });

  test('one name never stands for two texts, and the same text again changes nothing', async () => {
    const versionOf = async (source, place = at()) => (await act(ana, 'enforce', { source }, place)).enforced.version;
    expect([await versionOf(policy('v1')), await versionOf(policy('v1', over(5)))]).toEqual(['v1', 'v1+2']);
    expect(await versionOf(policy('v1', over(5)), { agent, environment: 'else' })).toBe('v1+2');
    expect(await versionOf(policy('v1'))).toBe('v1');
    expect(await act(ana, 'enforce', { source: `\ufeff${policy('v1').replaceAll('\n', '\r\n')}` })).toMatchObject({
      revision: 3,
    });
  });

  test('a sensitive value reaches guards and publishers exactly, and nobody else', async () => {
    const { enforced } = await act(ana, 'enforce', { source: BARRED, note: `Fraud from ${PHONE}` });
    await ana.post('pauses', { agent, tool: 'refund', reason: `Ask ${PHONE}`, message: `Call ${PHONE}` });
    await expect
      .poll(() => ordersOf(guard, { environment: 'test', problem: `No ${PHONE}` }))
      .toMatchObject({ policy: { source: BARRED }, pauses: [{ message: { en: `Call ${PHONE}` } }] });
    expect(await bo.get(`managed-policy/texts/${enforced.id}`)).toMatchObject({ source: BARRED, hidden: null });
    const shown = await viewer.get(`managed-policy/texts/${enforced.id}`);
    expect(shown).toMatchObject({ source: expect.stringContaining('[phone:'), hidden: 'not_publisher' });
    await expect.poll(async () => JSON.stringify(await viewer.get('running-agents'))).toContain('No [phone:');
    const pages = [viewer.get('managed-policy', at()), viewer.get('pauses'), admin.get('audit')];
    expect(JSON.stringify(await Promise.all(pages))).not.toContain(PHONE);
    expect(await act(ana, 'enforce', { source: shown.source })).toMatchObject({
      status: 400,
      message: expect.stringMatching(/^policy:4: \[phone:.* Write the real value/),
    });
  });

  test('saved cases stand between a text and its enforcement', async () => {
    await act(ana, 'enforce', { source: policy('v1', over(500)), cases: CASES });
    const stricter = { source: policy('v2', over(50)) };
    expect(await act(bo, 'enforce', stricter)).toMatchObject({
      status: 422,
      message: expect.stringContaining(
        'fails 1 of 2 regression cases.\n1 (small): expected allow, got deny by over-50',
      ),
    });
    expect(
      await viewer.post('managed-policy/check', { ...stricter, cases: CASES }, { 'accept-language': 'zh' }),
    ).toMatchObject({
      failed: 1,
      failures: [{ number: 1, name: 'small', why: '应为 allow，实际为 deny（规则 over-50）：args.amount > 50' }],
    });
    const tried = await act(bo, 'trial', stricter);
    expect(tried).toMatchObject({ trial: { version: 'v2' }, casesSource: CASES });
    expect(await act(bo, 'roll_back', { to: tried.trial.id })).toMatchObject({ status: 404 });
    expect(await viewer.get('managed-policy', at())).toMatchObject({ cases: { count: 2 }, casesSource: null });
    expect(await act(bo, 'enforce', { ...stricter, despiteCases: true })).toMatchObject({
      enforced: { version: 'v2' },
    });
    expect((await audited('policy.enforced')).at(-1).details).toMatchObject({ failedCases: 1 });
    expect(await act(bo, 'save_cases', { cases: '- { expect: maybe }' })).toMatchObject({ status: 400 });
    expect(await act(bo, 'save_cases', { cases: '\n' })).toMatchObject({ cases: null, casesSource: null });
  });

  test.each([{ environment: 'live' }, {}])('%j needs a second person, for a rollback too', async (where) => {
    const place = { agent, ...where };
    const inForce = async () => (await ana.get('managed-policy', place)).enforced?.version;
    for (const version of ['v1', 'v2']) {
      const before = await inForce();
      expect(await act(ana, 'enforce', { source: policy(version) }, place)).toMatchObject({ proposal: { version } });
      expect(await act(ana, 'confirm', {}, place)).toMatchObject({ status: 403 });
      expect(await inForce()).toBe(before);
      expect(await act(bo, 'confirm', {}, place)).toMatchObject({ enforced: { version }, proposal: null });
    }
    const { revision: seen } = await act(ana, 'roll_back', {}, place);
    expect(await inForce()).toBe('v2');
    await act(ana, 'enforce', { source: policy('swapped') }, place);
    expect(await bo.post('managed-policy', { ...place, baseRevision: seen, action: 'confirm' })).toMatchObject({
      status: 409,
    });
    expect(await act(bo, 'withdraw', {}, place)).toMatchObject({ proposal: null, enforced: { version: 'v2' } });
    expect(await audited('policy.enforced')).toMatchObject([
      { actor: 'bo', details: { proposer: 'ana', version: 'v1' } },
      { actor: 'bo', details: { proposer: 'ana', version: 'v2' } },
    ]);
  });

  test('a pause is made once, lifted once, and audited', async () => {
    const pause = await ana.post('pauses', { agent, reason: 'Incident' });
    expect(await bo.post('pauses', { agent, reason: 'Me too' })).toMatchObject({ status: 409 });
    expect(await bo.post('pauses', { reason: 'All of it' })).toMatchObject({ status: 400 });
    expect(await viewer.remove(`pauses/${pause.id}`)).toMatchObject({ status: 403 });
    for (const client of [bo, ana]) expect(await client.remove(`pauses/${pause.id}`)).toEqual({ status: 204 });
    expect((await viewer.get('pauses', { lifted: true })).pauses[0]).toMatchObject({
      reason: 'Incident',
      lifted: { actor: 'bo' },
    });
    expect((await audited('pause')).map(({ actor, action }) => `${actor} ${action}`)).toEqual([
      'ana pause.started',
      'bo pause.lifted',
    ]);
  });

  test("a limited publisher changes nothing that reaches past its limit, and a limited guard gets no other's orders", async () => {
    const limit = ['--agent', agent, '--environment', 'test'];
    const [own, bot] = [
      await tokenFor(one, 'own', 'publisher', ...limit),
      await tokenFor(one, 'own-bot', 'ingest', ...limit),
    ];
    const wide = await ana.post('pauses', { tool: 'wide_tool', reason: 'For all' });
    await ana.post('pauses', { agent: 'another', reason: 'Theirs' });
    const source = policy('v1');
    const statuses = await Promise.all([
      act(own, 'enforce', { source }),
      act(own, 'enforce', { source }, { agent }),
      act(own, 'enforce', { source }, { agent: 'another', environment: 'test' }),
      own.post('pauses', { agent, reason: 'Everywhere' }),
      own.remove(`pauses/${wide.id}`),
      bot.post('agent/managed-policy', report({ environment: 'live' })),
    ]);
    expect(statuses.map(({ status }) => status)).toEqual([200, 403, 403, 403, 403, 403]);
    expect((await own.get('pauses')).pauses).toMatchObject([{ reason: 'For all', mayLift: false }]);
    await expect.poll(() => ordersOf(bot, { environment: 'test' })).toMatchObject({ pauses: [{ tool: 'wide_tool' }] });
    await ana.remove(`pauses/${wide.id}`);
  });
});

describe('on an open collector', () => {
  test('publishing and pausing need its secret, and a second person needs names', async () => {
    await using collector = await startCollector({ config: { policies: { second_person: ['live'] } } });
    const [anyone, owner] = [as(collector), as(collector, collector.secret)];
    const place = { agent, environment: 'test' };
    const request = { action: 'enforce', source: policy('v1') };
    const { id } = await owner.post('pauses', { agent, reason: 'Incident' });
    const tried = [
      change(anyone, place, request),
      anyone.post('pauses', { agent, tool: 'a', reason: 'b' }),
      anyone.remove(`pauses/${id}`),
    ];
    expect((await Promise.all(tried)).map(({ status }) => status)).toEqual([401, 401, 401]);
    expect(await change(owner, place, request)).toMatchObject({ enforced: { actor: 'local' } });
    expect(await change(owner, { agent, environment: 'live' }, request)).toMatchObject({
      status: 403,
      message: expect.stringContaining('navlog token create'),
    });
  });

  test('no sensitive value is in its files, and erasure takes it from all that is not in use and says what is', async () => {
    await using collector = await startCollector();
    await enforce(collector, BARRED, { cases: CASES, despiteCases: true, note: `Fraud from ${PHONE}` });
    await collector.post('pauses', { agent, reason: `Ask ${PHONE}`, message: `Call ${PHONE}` });
    for (const value of [PHONE, '张三丰']) expect(collector.writtenBytes().includes(value)).toBe(false);

    const erase = () => collector.post('erasures', { value: PHONE, confirm: true });
    expect(await erase()).toMatchObject({ erased: false, keptIn: [agent], related: { 'reasons for pauses': 1 } });
    expect(await collector.navlog(['erase', '--value', PHONE, '--yes'])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining(`stays in the managed policy of ${agent}`),
    });
    expect(await ordersOf(collector)).toMatchObject({ policy: { source: BARRED }, pauses: [{ reason: '[erased]' }] });
    await enforce(collector, policy('v2'), { cases: '' });
    expect(await erase()).toMatchObject({ erased: true, related: { 'managed policies': 1 } });
    expect(collector.writtenBytes().includes('[phone:')).toBe(false);
    expect(await collector.get('managed-policy', { agent })).toMatchObject({ previous: null });
  });

  test('a text outlasts a new key and new redaction rules, and only a sealed one needs its key', async () => {
    await using collector = await startCollector();
    const staff = policy('v1', { rules: [{ id: 'staff', when: "args.by == 'EMP-204817'", outcome: 'deny' }] });
    const sourceFor = async (name) => (await ordersOf(collector, { agent: name })).policy?.source;
    for (const [name, source] of Object.entries({ barred: BARRED, staff, plain: policy('v1') }))
      await change(collector, { agent: name }, { action: 'enforce', source });
    await collector.kill();
    const redaction = { patterns: { staff: ['EMP-\\d{6}'] } };
    writeFileSync(join(collector.dir, 'config.yaml'), JSON.stringify({ redaction }));
    expect(await collector.navlog(['reindex', '--redact'])).toMatchObject({ code: 0 });
    expect(collector.writtenBytes().includes('EMP-204817')).toBe(false);

    renameSync(`${collector.db}.key`, `${collector.db}.key.old`);
    await collector.start();
    expect([await sourceFor('barred'), await sourceFor('staff')]).toEqual([BARRED, staff]);
    await collector.kill();
    renameSync(`${collector.db}.key.old`, join(collector.dir, 'lost'));
    await collector.start();
    expect([await sourceFor('barred'), await sourceFor('plain')]).toEqual([undefined, policy('v1')]);
    await enforce(collector, BARRED);
    await change(collector, { agent: 'barred' }, { action: 'enforce', source: BARRED });
    await expect.poll(() => sourceFor('barred')).toBe(BARRED);
  });
});
