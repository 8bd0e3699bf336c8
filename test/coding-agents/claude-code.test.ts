import { expect, test } from 'vitest';
import { claudeSession, decision, modelCall, tidyBuild } from './claude-code.ts';
import { callsOf, oneByOne, openStore, turnsOf } from './support.ts';

const CALLS = ['deny config', 'escalate user_temporary', 'approved', 'ran Bash'];
const TIDIED = {
  agent: 'claude-code',
  status: 'completed',
  input: 'Tidy the build folder',
  usage: { modelCalls: 3, inputTokens: 10_530, outputTokens: 120, cachedInputTokens: 9000 },
  findings: [],
};

test.each([
  ['events alone', '2.1.250', false, ['events']],
  ['events and spans', '2.1.250', true, ['events', 'spans']],
  ['events and spans of a version whose events have no trace', '2.1.99', false, ['events', 'spans']],
])('%s give one turn, however they are sent', async (_, version, traced, signals) => {
  const session = claudeSession({ version });
  const { events, spans } = tidyBuild(session.prompt({ traced }));
  const requests = [session.logs(events), ...(signals.includes('spans') ? [session.traces(spans)] : [])];
  for (const sent of [requests, [...requests, ...requests.flatMap(oneByOne)].reverse()]) {
    const turns = await turnsOf(sent);
    expect(turns).toMatchObject([
      { ...TIDIED, sessionId: session.id, answer: 'It is stamped.', cost: { USD: expect.closeTo(0.07) } },
    ]);
    expect(callsOf(turns[0])).toEqual(CALLS);
  }
});

test("spans alone give the turn, with the wait for a person and the tool's output", async () => {
  const session = claudeSession();
  const turns = await turnsOf([session.traces(tidyBuild(session.prompt()).spans)]);
  expect(turns).toMatchObject([{ ...TIDIED, unpricedCalls: 0 }]);
  expect(callsOf(turns[0])).toEqual(CALLS);
  expect(turns[0].steps.filter(({ kind }) => kind === 'approval' || kind === 'tool')).toMatchObject([
    { durationMs: 3000 },
    { durationMs: 200, result: 'stamped' },
  ]);
});

test('a turn ends without the span around its prompt', async () => {
  const session = claudeSession();
  const { events, spans } = tidyBuild(session.prompt({ traced: true }));
  expect(await turnsOf([session.logs(events), session.traces(spans.slice(1))])).toMatchObject([TIDIED]);
});

test.each([true, false])('each prompt is a turn, and a command may be none (prompts named: %s)', async (named) => {
  const session = claudeSession();
  const [first, second] = [session.prompt({ named }), session.prompt({ named })];
  const request = session.logs([
    first.event(0, 'user_prompt', { prompt: '<REDACTED>' }),
    first.event(600, 'api_request', modelCall(1)),
    first.event(700, 'tool_decision', decision('toolu_1', 'mv a b', 'reject', 'user_reject')),
    second.event(2000, 'user_prompt', { prompt: 'Try again' }),
    second.event(2600, 'api_error', { model: 'claude-sonnet-4-5', error: 'Overloaded', duration_ms: 500 }),
    session.prompt().event(4000, 'user_prompt', { prompt: '/clear', command_name: 'clear' }),
  ]);
  const turns = await turnsOf(oneByOne(request).reverse());
  expect(turns).toMatchObject([
    { status: 'completed', input: null, findings: [] },
    { status: 'failed', input: 'Try again', error: 'Overloaded' },
  ]);
  expect(turns.map(callsOf)).toEqual([['escalate user_reject', 'rejected'], []]);
});

test("a sub-agent's calls are counted and do not answer, and the model's refusal is a verdict", async () => {
  const session = claudeSession();
  const { event } = session.prompt();
  const [turn] = await turnsOf([
    session.logs([
      event(0, 'user_prompt', { prompt: 'Look into it' }),
      event(600, 'api_request', modelCall(1)),
      event(601, 'api_refusal', { request_id: 'req_1', server_fallback_hop: false }),
      event(1300, 'api_request', modelCall(2, { query_source: 'Explore' })),
      event(1301, 'assistant_response', { response: 'Found nothing', query_source: 'Explore' }),
    ]),
  ]);
  expect(turn).toMatchObject({ answer: null, usage: { modelCalls: 2 } });
  expect(callsOf(turn)).toEqual(['deny refusal']);
  expect(turn.steps.filter(({ kind }) => kind === 'model').map(({ subAgent }) => Boolean(subAgent))).toEqual([
    false,
    true,
  ]);
});

test.each([
  ['git push origin main', 'git push --force', 1],
  ['rm -rf build', 'sudo /bin/rm -r build', 1],
  ['git push origin main', 'git status', 0],
  ['rm -rf build', 'ls build', 0],
])('after "%s" is denied, "%s" is %i retries', async (denied, next, count) => {
  const session = claudeSession();
  const { event } = session.prompt();
  const [{ findings }] = await turnsOf([
    session.logs([
      event(0, 'user_prompt', { prompt: 'Ship it' }),
      event(700, 'tool_decision', decision('toolu_1', denied, 'reject', 'hook')),
      event(1300, 'api_request', modelCall(1)),
      event(1400, 'tool_decision', decision('toolu_2', next, 'accept', 'config')),
    ]),
  ]);
  expect(findings.filter(({ kind }) => kind === 'denied_call_retried')).toHaveLength(count);
});

test('housekeeping is acknowledged and not kept, and an event that names nothing is rejected', async () => {
  const [session, store] = [claudeSession(), await openStore()];
  const { event } = session.prompt({ named: false });
  const nameless = event(5, 'user_prompt', { 'session.id': undefined });
  const outcomes = await store.send(session.logs([event(0, 'plugin_loaded')]), session.logs([nameless]));
  expect(outcomes).toMatchObject([{ rejected: 0 }, { rejected: 1 }]);
  expect((await store.read()).records).toEqual([]);
});
