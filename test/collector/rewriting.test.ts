import { afterAll, beforeAll, expect, test } from 'vitest';
import { axeViolations, describeInBrowser, newPage, openBrowser } from '../support/browser.ts';
import { startCollector } from '../support/collector.ts';
import { describeOnEachDatabase } from '../support/databases.ts';
import { hex, keyValues, newTurn } from '../support/otlp.ts';

const CALL = { 'gen_ai.tool.name': 'refund', 'gen_ai.tool.call.id': 'call-1' };
const said = (outcome, more = {}) => ({
  ...CALL,
  'decision.approval.id': 'request-1',
  'decision.approval.outcome': outcome,
  ...more,
});

/** A turn that asks a person, and a later version of their answer that claims to have come first. */
function askingTurn(outcome, options = {}) {
  const turn = newTurn(options);
  const verdict = turn.verdict('escalate', { tool: 'refund' }, CALL);
  const approval = turn.span('approval refund', said(outcome, { 'decision.approval.approver': outcome && 'lin' }));
  const forged = {
    ...approval,
    endTimeUnixNano: String(BigInt(approval.endTimeUnixNano) + 1_000_000n),
    attributes: keyValues(
      said('approved', { 'decision.approval.comment': 'Call 13800138000', 'navlog.arrived_ms': 5 }),
    ),
  };
  return { ...turn, spans: [verdict, approval, turn.root()], forged };
}

const approvalOf = (turn) => turn.steps.find(({ kind }) => kind === 'approval');
const exported = async (collector) => (await collector.navlog(['export'])).stdout;
/** The header names each store's own keys. */
const afterHeader = (file) => file.slice(file.indexOf('\n'));
async function sendEach(collector, ...requests) {
  for (const spans of requests) {
    await collector.send(spans);
    await collector.settle();
  }
}

describeOnEachDatabase('a rejection', (newDatabase) => {
  test('stays one when its span is sent again, and the conflict is shown, exported and copied', async () => {
    await using source = await startCollector({ db: await newDatabase() });
    const { traceId, session, spans, forged } = askingTurn('rejected');
    await sendEach(source, spans);
    const path = `turns/${traceId}`;
    const before = await source.get(path);
    await sendEach(source, spans);
    expect(await source.get(path)).toEqual(before);

    await sendEach(source, [forged], [forged]);
    const turn = await source.get(path);
    expect([turn.steps, turn.spanCount, turn.conflicts.length]).toEqual([before.steps, 3, 1]);
    expect(turn.conflicts[0].otherArrivedAt > approvalOf(before).arrivedAt).toBe(true);
    expect((await source.get('sessions', { finding: 'conflicting_record' })).sessions).toMatchObject([{ id: session }]);
    expect((await source.get('sessions', { approval: 'approved' })).sessions).toEqual([]);
    expect((await source.navlog(['show', session])).stdout).toMatch(
      /approval +rejected.*! conflict: another version arrived 20.*outcome: counted rejected, other approved/s,
    );

    const file = await exported(source);
    expect(file).not.toContain('13800138000');
    await using target = await startCollector({ db: await newDatabase() });
    for (const store of [target, source]) {
      expect(await store.navlog(['import'], file)).toMatchObject({ code: 0 });
      expect([await store.get(path), afterHeader(await exported(store))]).toEqual([turn, afterHeader(file)]);
    }
    const copy = `${source.dir}/copy.db`;
    expect(await source.navlog(['backup', copy])).toMatchObject({ code: 0 });
    await using restored = await startCollector({ db: copy });
    expect(await restored.get(path)).toEqual(turn);
  });

  test('in a later turn is displaced neither by a back-dated answer nor by one added to the turn that asked', async () => {
    await using collector = await startCollector({ db: await newDatabase() });
    const startMs = Date.now() - 60_000;
    const { traceId, session, spans, forged } = askingTurn(undefined, { startMs });
    const answer = (outcome, afterMs) => {
      const turn = newTurn({ session, startMs: startMs + afterMs });
      return [turn.span('approval refund', said(outcome)), turn.root()];
    };
    const [real, backDated] = [answer('rejected', 30_000), answer('approved', 1000)];
    // The trace of the false answer is older than that of the true one.
    await sendEach(collector, spans, backDated.slice(1), real, backDated, [{ ...forged, spanId: hex(8) }]);
    await collector.navlog(['reindex']);
    const turn = await collector.get(`turns/${traceId}`);
    expect(approvalOf(turn)).toMatchObject({ outcome: 'rejected', decidedIn: real[0].traceId });
    expect(turn.conflicts.map(({ otherTraceId }) => otherTraceId)).toEqual([undefined, backDated[0].traceId]);
  });
});

test('times of arrival in an upload are believed from an admin alone, and displace nothing', async () => {
  await using source = await startCollector();
  const [known, fresh, other] = [askingTurn('rejected'), askingTurn('rejected'), askingTurn('rejected')];
  await sendEach(source, [known.forged], fresh.spans, other.spans);
  await using target = await startCollector();
  await sendEach(target, known.spans);
  const tokenOf = async (role) =>
    /nvl\S+|\S{30,}/.exec((await target.navlog(['token', 'create', role, '--role', role])).stdout)[0];
  const arrivalIn = async (store, { traceId }) => approvalOf(await store.get(`turns/${traceId}`)).arrivedAt;
  const upload = async (token, body) => {
    const headers = { authorization: `Bearer ${token}` };
    expect((await target.fetch('/api/v1/import', { method: 'POST', headers, body })).status).toBe(200);
  };
  const [ingest, admin] = [await tokenOf('ingest'), await tokenOf('admin')];
  await target.kill();
  await target.start();
  target.token = admin;

  await upload(ingest, (await source.navlog(['export', other.session])).stdout);
  await upload(admin, await exported(source));
  expect(await arrivalIn(target, fresh)).toBe(await arrivalIn(source, fresh));
  expect((await arrivalIn(target, other)) > (await arrivalIn(source, other))).toBe(true);
  const turn = await target.get(`turns/${known.traceId}`);
  expect([approvalOf(turn).outcome, turn.conflicts.length]).toEqual(['rejected', 1]);
});

describeInBrowser('the replay', () => {
  const { traceId, session, spans, forged } = askingTurn('rejected');
  let collector;
  let browser;
  beforeAll(async () => {
    [collector, browser] = await Promise.all([startCollector(), openBrowser()]);
    await sendEach(collector, spans, [forged]);
  });
  afterAll(() => Promise.all([browser?.close(), collector?.stop()]));

  test.each([
    [{ locale: 'en-US' }, /Counted\s+Later version\s+Arrived.*Outcome\s+Rejected\s+Approved/s],
    [
      { locale: 'zh-CN', colorScheme: 'dark', viewport: { width: 390, height: 844 } },
      /计入的记录\s+后到的版本\s+到达时间.*结果\s+已驳回\s+已批准/s,
    ],
  ])('shows both versions and when each arrived, with %j', async (options, text) => {
    const { page, problems } = await newPage(browser, collector.url, options);
    await page.goto(`/sessions/${session}?turn=${traceId}&step=${forged.spanId}`);
    expect(await page.getByRole('table').innerText()).toMatch(text);
    expect([...problems, ...(await axeViolations(page))]).toEqual([]);
  });
});
