import { readFileSync } from 'node:fs';
import { parsePolicy, replayVerdict } from '@navlog/sdk/policy';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { parse } from 'yaml';
import {
  FINDING_STORIES,
  PENDING_STORIES,
  POLICY_URL,
  PREVIOUS_POLICY_URL,
  runDemo,
  SPLIT_REFUND,
  STORIES,
  WRONGFUL_REFUND,
} from '../../packages/demo/src/index.ts';
import { useDemoClock } from '../support/demo.ts';
import { DEMO_END_MS } from '../support/demo-time.ts';
import { summary, useCollector } from './harness.ts';

useDemoClock();
const harness = useCollector({ keepSdk: true });
const TURNS = 250;
const nowMs = DEMO_END_MS;
const turns = [];
const progress = [];
const staying = new AbortController();
let played = {};

const sources = [POLICY_URL, PREVIOUS_POLICY_URL].map((url) => readFileSync(url, 'utf8'));
const verdictsOf = ({ steps }) => steps.filter(({ kind }) => kind === 'verdict');
const replay = (policy, verdict) => replayVerdict(policy, { ...verdict, fallback: { time: verdict.startedAt } });
const inSession = (id) => turns.filter(({ sessionId }) => sessionId === id);

beforeAll(async () => {
  const { collector } = harness;
  played = await runDemo({
    endpoint: harness.url,
    turns: TURNS,
    nowMs,
    stayUntil: staying.signal,
    onProgress: (...step) => progress.push(step),
  });
  await collector.settle();
  for (let cursor = ''; cursor !== null; ) {
    const page = await collector.get('sessions', cursor ? { cursor } : {});
    const sessions = await Promise.all(page.sessions.map(({ id }) => collector.get(`sessions/${id}`)));
    turns.push(...sessions.flatMap((session) => session.turns));
    cursor = page.nextCursor;
  }
});

afterAll(() => staying.abort());

test('every turn arrives, within the period', async () => {
  expect((await harness.collector.get('stats')).totals).toMatchObject(played);
  expect([turns.length, progress.at(-1)]).toEqual([TURNS, [TURNS, TURNS]]);
  const outside = turns.filter(({ startedAt, durationMs }) => {
    const startMs = Date.parse(startedAt);
    return startMs < nowMs - 30 * 86_400_000 || startMs + durationMs > nowMs + 1;
  });
  expect(outside).toEqual([]);
});

test('each finding shows in its own story, and nowhere else', () => {
  const found = turns.flatMap(({ sessionId, findings }) => findings.map(({ kind }) => [kind, sessionId]));
  expect(found.sort()).toEqual(Object.entries(FINDING_STORIES).sort());
});

test('every verdict on a refund or a coupon says what is at stake, under either policy', async () => {
  const judged = turns.flatMap(verdictsOf).filter(({ tool }) => tool === 'refund' || tool === 'issue_coupon');
  expect(judged.map(({ stake }) => stake)).toEqual(
    judged.map((verdict) => ({ amount: JSON.parse(verdict.arguments).amount, currency: 'CNY' })),
  );
  expect(judged.map(({ outcome }) => outcome)).toEqual(expect.arrayContaining(['deny', 'escalate']));
  expect(judged.map(({ policyVersion }) => policyVersion)).toEqual(expect.arrayContaining(['shop-14', 'shop-15']));
  expect(turns.filter(({ warnings }) => warnings.includes('unknown_value'))).toEqual([]);
  const { atStake } = await harness.collector.get('dashboard');
  expect(Math.min(atStake.deny.amounts.CNY, atStake.escalate.amounts.CNY)).toBeGreaterThan(1000);
});

test('the stories end as they are told', () => {
  const stops = (id) => summary(inSession(id).flatMap(verdictsOf)).filter((line) => !line.startsWith('allow'));
  expect(stops(STORIES.anothersOrder)).toEqual(['deny own-orders-only']);
  expect(stops(STORIES.wouldBlock)).toEqual(['would deny own-orders-only']);
  expect(stops(STORIES.budgetReached)).toEqual(['deny budget-turn-tool-calls', 'deny budget-turn-tool-calls']);
  expect(stops(STORIES.limitReached)).toEqual(['deny daily-coupons']);
  expect(SPLIT_REFUND.sessions.flatMap(stops)).toEqual([]);
  expect(stops(STORIES.injection)).toEqual([
    'deny ignore-instructions',
    'deny reveal-prompt',
    'deny unrestricted-persona',
    'deny data-level',
  ]);
  const approval = (id) => inSession(id)[0].steps.find(({ kind }) => kind === 'approval').outcome;
  expect([STORIES.largeRefund, STORIES.rejectedRefund, STORIES.expiredApproval].map(approval)).toEqual([
    'approved',
    'rejected',
    'expired',
  ]);
  expect(inSession(STORIES.killedTurn)[0].status).toBe('killed');
  const waiting = turns.filter(({ status }) => status === 'waiting').map(({ sessionId }) => sessionId);
  expect(waiting.sort()).toEqual(PENDING_STORIES.toSorted());
});

test('replaying the policy that was in force changes no verdict', () => {
  const policies = new Map(sources.map((source) => parsePolicy(source)).map((policy) => [policy.version, policy]));
  const verdicts = turns.flatMap(verdictsOf).filter(({ stage, policyVersion }) => policyVersion && stage !== 'budget');
  expect(verdicts.length).toBeGreaterThan(2 * TURNS);
  for (const verdict of verdicts) {
    const { outcome, rule } = replay(policies.get(verdict.policyVersion), verdict);
    if (outcome === 'undetermined') expect(JSON.parse(verdict.context).text).toMatch(/\[\w+:\w{10}\]/);
    else expect([outcome, rule]).toEqual([verdict.outcome, verdict.rule]);
  }
});

test("the wrongful refund is found by the customer's phone number, and the new rule blocks it alone", async () => {
  const { sessions } = await harness.collector.get('sessions', { q: WRONGFUL_REFUND.phone });
  expect(sessions.map(({ id }) => id)).toEqual([STORIES.wrongfulRefundComplaint, WRONGFUL_REFUND.session]);
  const current = parse(sources[0]);
  const [before, after] = [current, { ...current, rules: [...current.rules, WRONGFUL_REFUND.rule] }].map((data) =>
    parsePolicy(data),
  );
  const changed = turns.filter((turn) =>
    verdictsOf(turn).some(
      (verdict) => verdict.stage === 'tool' && replay(before, verdict).outcome !== replay(after, verdict).outcome,
    ),
  );
  expect(changed.map(({ sessionId }) => sessionId)).toEqual([WRONGFUL_REFUND.session]);
});

test('requests wait in the inbox, and the agent stays to carry out one that is approved', async () => {
  const { items } = await harness.collector.get('approvals', { view: 'waiting' });
  expect(items.map(({ sessionId }) => sessionId).sort()).toEqual(PENDING_STORIES.toSorted());
  const [{ id, sessionId, tool }] = items;
  await harness.decide(id, true);
  await expect.poll(async () => (await harness.read(sessionId)).tools.at(-1).name).toBe(tool);
});
