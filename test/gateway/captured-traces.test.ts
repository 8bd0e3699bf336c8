import { expect, test } from 'vitest';
import { startCollector } from '../support/collector.ts';
import { describeOnEachDatabase } from '../support/databases.ts';
import { allTurns, capturedRequests, deliver, storyOf } from './captured-traces.ts';

const TEXTS = [
  ['Where is order A1?', 'Found: shipped'],
  ['Refund 900 on order A1', 'That is more than I may refund.'],
  ['Refund 200 on order B2', 'Found: paid'],
];
const JOINED = [
  'input model allow lookup_order model answer',
  'input model deny answer',
  'input model escalate approved refund model answer',
];
const GATEWAYS = JOINED.map((story) => story.replace(/lookup_order|refund/, '~$&'));
const OWN = ['input model lookup_order model answer', 'input model answer', 'input model refund model answer'];
const LEFT = GATEWAYS.map((story) => story.replace(/model|~\w+/g, '$&*'));
const APART = OWN.flatMap((story, index) => [story, LEFT[index]]);

/** Each in the order in which it was captured. */
const CASES = [
  { name: 'langsmith-joined', stories: JOINED, agent: 'support', session: 'chat-1' },
  { name: 'langsmith-apart', stories: APART, agent: 'support', session: 'chat-1' },
  { name: 'openai-agents-joined', stories: JOINED, agent: 'support', session: 'chat-1', user: 'u-7' },
  { name: 'openai-agents-apart', stories: APART, agent: 'support', session: 'chat-1', user: 'u-7' },
  { name: 'litellm-joined', stories: GATEWAYS, agent: 'gate' },
  { name: 'litellm-apart', stories: GATEWAYS, agent: 'gate' },
  { name: 'vercel-ai-joined', stories: JOINED, agent: 'support' },
  { name: 'vercel-ai-apart', stories: APART, agent: 'support', sessions: 3 },
  { name: 'http-joined', stories: GATEWAYS, agent: 'gate' },
  { name: 'otel-openai-joined', stories: GATEWAYS, agent: 'gate' },
  { name: 'otel-openai-apart', stories: GATEWAYS, agent: 'gate' },
];

function expectCase({ name, stories, agent, session, user = null, sessions = 1 }, turns): void {
  expect(turns.map(storyOf), name).toEqual(stories);
  const counting = turns.filter(({ countedIn }) => !countedIn);
  expect(counting.map(({ input, answer }) => [input, answer])).toEqual(TEXTS);
  expect(counting.map(({ usage }) => usage.inputTokens)).toEqual([200, 100, 200]);
  expect(new Set(turns.map(({ sessionId }) => sessionId)).size, name).toBe(sessions);
  for (const [index, turn] of turns.entries()) {
    expect(turn, name).toMatchObject({ status: 'completed', user, warnings: [], findings: [], unpricedCalls: 0 });
    expect(turn.conflicts).toBeUndefined();
    expect(turn.steps.filter(({ subAgent, name }) => subAgent || name === 'POST')).toEqual([]);
    if (session) expect(turn.sessionId).toBe(session);
    if (turn.countedIn) expect([turn.countedIn, turn.cost]).toEqual([turns[index - 1].traceId, {}]);
    else expect(turn.agent).toBe(agent);
  }
  const [looked, refused, approved] = turns.filter(({ steps }) => steps.some(({ kind }) => kind === 'verdict'));
  const stepOf = ({ steps }, kind: string) => steps.find((step) => step.kind === kind);
  const verdictStepId = stepOf(looked, 'verdict').id;
  expect(stepOf(looked, 'tool')).toMatchObject({ risk: 'read', untrusted: true, verdictStepId });
  expect(stepOf(refused, 'plan').items).toMatchObject([{ tool: 'refund', status: 'blocked' }]);
  const [toolStepId, approvalStepId] = [stepOf(approved, 'tool').id, stepOf(approved, 'approval').id];
  expect(stepOf(approved, 'verdict')).toMatchObject({ toolStepId, approvalStepId });
}

async function expectAll(collector): Promise<void> {
  const turns = await allTurns(collector);
  const remaining = turns.toSorted((a, b) => a.startedAt.localeCompare(b.startedAt));
  for (const each of CASES) expectCase(each, remaining.splice(0, each.stories.length));
  expect(remaining).toEqual([]);
  const count = CASES.length;
  expect((await collector.get('stats')).totals).toMatchObject({
    inputTokens: 500 * count,
    outputTokens: 100 * count,
    verdicts: { allow: count, deny: count, escalate: count },
  });
  const { sessions } = await collector.get('sessions', { limit: 100 });
  const costOf = (all) => all.reduce((sum, { cost }) => sum + (cost.USD ?? 0), 0);
  expect(costOf(sessions)).toBeCloseTo(count * costOf(turns.slice(0, 3)), 10);
}

const REQUESTS = CASES.flatMap(({ name }) => capturedRequests(name));

describeOnEachDatabase('agents that send their own traces and go through a gateway', (newDatabase) => {
  test.each([
    ['as captured', REQUESTS],
    ['backwards', REQUESTS.toReversed()],
  ])('have each call and verdict counted once when sent %s, and after a reindex', async (_, requests) => {
    await using collector = await startCollector({ db: await newDatabase() });
    await deliver(collector, requests);
    await expectAll(collector);
    expect((await collector.navlog(['reindex'])).code).toBe(0);
    await expectAll(collector);
  });

  test.each(['joined', 'apart'])('have each call replayed once by a back-test (%s)', async (mode) => {
    await using collector = await startCollector({ db: await newDatabase() });
    await deliver(collector, capturedRequests(`openai-agents-${mode}`));
    const tools = { lookup_order: { risk: 'read' }, refund: { risk: 'write' } };
    const limits = [{ id: 'once', tool: 'refund', per: 'session', window: '1h', max: 5 }];
    for (const more of [{}, { limits }]) {
      const source = JSON.stringify({ version: 'v2', tools, risk: { read: 'allow', write: 'allow' }, ...more });
      const init = { method: 'POST', headers: { 'content-type': 'application/json' } };
      const body = JSON.stringify({ source, baseline: 'recorded' });
      const lines = await (await collector.fetch('/api/v1/policies/backtest', { ...init, body })).text();
      const { result } = JSON.parse(lines.trim().split('\n').at(-1));
      expect(result).toMatchObject({ calls: 3, uncheckedCalls: 0, counts: { allowed: 2, unchanged: 1 } });
    }
  });
});
