import { Command, interrupt, MemorySaver, MessagesAnnotation, START, StateGraph } from '@langchain/langgraph';
import { ChatOpenAI } from '@langchain/openai';
import { createAgent, humanInTheLoopMiddleware, tool } from 'langchain';
import { beforeEach, describe, expect, it } from 'vitest';
import { z } from 'zod';
import { approves } from '../../packages/sdk/src/support/approves.ts';
import { POLICY, stepsOf, useHarness, verdictsOf } from './support/harness.ts';

const harness = useHarness();
beforeEach(() => harness.init());

const toolOf = (name, execute) => tool(execute, { name, schema: z.object({ order: z.string() }) });
const agentOf = (more) =>
  createAgent({ model: new ChatOpenAI({ model: 'gpt-4o-mini' }), checkpointer: new MemorySaver(), ...more });
const asking = (content) => ({ messages: [{ role: 'user', content }] });
const outcomesOf = (turn) => stepsOf(turn, 'approval').map(({ outcome }) => outcome);

let threads = 0;
/** Runs a graph until it pauses, and resumes it. `waiting` is the first turn as it stood in between. */
async function pauseAndResume(graph, input, resume) {
  const session = `thread-${++threads}`;
  const config = { configurable: { thread_id: session } };
  const { __interrupt__: interrupts } = await graph.invoke(asking(input), config);
  const [waiting] = await harness.turnsOf(session);
  await graph.invoke(new Command({ resume: typeof resume === 'function' ? resume(interrupts) : resume }), config);
  const [asked, resumed] = await harness.turnsOf(session);
  return { session, waiting, asked, resumed };
}

const askingGraph = (question) =>
  new StateGraph(MessagesAnnotation)
    .addNode('ask', () => ({ messages: [{ role: 'assistant', content: JSON.stringify(interrupt(question)) }] }))
    .addEdge(START, 'ask')
    .compile({ checkpointer: new MemorySaver() });

describe('a resume value', () => {
  it.each([
    true,
    'Yes.',
    'yes, please go ahead',
    'I approve',
    '同意',
    '好的，请继续吧。',
    { approved: true, note: 'no rush' },
    { action: 'refund', isApproved: true },
    { action: 'continue' },
    { type: 'edit', editedAction: {} },
  ])('%j approves', (value) => expect(approves(value)).toBe(true));

  it.each([
    false,
    "no, don't",
    'Don’t do it!',
    'No, it is too much',
    'not approved',
    '不同意',
    '不行，金额太大',
    { approved: false },
    { decision: 'deny' },
    { type: 'respond', message: 'yes' },
  ])('%j refuses', (value) => expect(approves(value)).toBe(false));

  it.each([
    '',
    'maybe',
    'yes?',
    'yes, but only 50',
    'no problem',
    'no, go ahead',
    "don't know",
    '不确定',
    '可以吗？',
    '同意，但只退一半',
    'edit',
    1,
    null,
    {},
    { amount: 50 },
    { type: 'confirm', answer: 'later' },
    { approved: true, type: 'reject' },
    { type: 'response', args: 'yes' },
  ])('%j is unclear', (value) => expect(approves(value)).toBeUndefined());

  it('that is unclear ends the wait, and is counted apart', async () => {
    const { session, waiting, asked, resumed } = await pauseAndResume(askingGraph('Pay it?'), 'Pay', 'ask later');
    expect([waiting, asked].map(({ status }) => status)).toEqual(['waiting', 'completed']);
    expect(stepsOf(asked, 'approval')).toMatchObject([{ outcome: 'unknown', decidedIn: resumed.traceId }]);
    expect(stepsOf(resumed, 'approval')).toMatchObject([{ outcome: 'unknown', comment: 'ask later' }]);
    expect((await harness.collector.get('sessions', { approval: 'unknown' })).sessions).toMatchObject([
      { id: session },
    ]);
    const { current } = await harness.collector.get('dashboard');
    expect(current.approvals).toMatchObject({ approved: 0, unknown: 1, pending: 0 });
    expect(current.rates.approval.whole).toBe(0);
  });

  it('of Agent Inbox answers each of its questions', async () => {
    const answers = ['accept', 'ignore', 'edit', 'response'].map((type) => ({ type, args: null }));
    const questions = answers.map((_, order) => ({ action_request: { action: 'refund', args: { order } } }));
    const { asked } = await pauseAndResume(askingGraph(questions), 'Pay', answers);
    expect(outcomesOf(asked)).toEqual(['approved', 'rejected', 'approved', 'unknown']);
    const single = await pauseAndResume(askingGraph(questions[0]), 'Pay', [{ type: 'ignore' }]);
    expect(outcomesOf(single.asked)).toEqual(['rejected']);
  });

  it('of the middleware decides each call', async () => {
    const tools = ['refund', 'notify'].map((name) => toolOf(name, () => 'Done'));
    const middleware = [humanInTheLoopMiddleware({ interruptOn: { refund: true, notify: true } })];
    const decisions = [{ type: 'reject' }, { type: 'edit', editedAction: { name: 'notify', args: { order: 'C3' } } }];
    const { asked } = await pauseAndResume(agentOf({ tools, middleware }), 'refund and notify A1', { decisions });
    expect(stepsOf(asked, 'approval').map(({ tool, outcome }) => `${tool} ${outcome}`)).toEqual([
      'refund rejected',
      'notify approved',
    ]);
  });
});

describe('an interrupt inside a tool', () => {
  const pausing = (name) => toolOf(name, () => (interrupt(`${name}?`) === 'yes' ? 'Done' : 'Not done'));

  it('is one call that waited, judged once', async () => {
    harness.init({ policy: POLICY, agent: 'pauser' });
    const { waiting, asked, resumed } = await pauseAndResume(
      agentOf({ tools: [pausing('refund')] }),
      'refund C3',
      'yes',
    );
    const [call] = stepsOf(resumed, 'tool');
    expect([stepsOf(asked, 'tool'), stepsOf(resumed, 'tool')]).toMatchObject([[], [{ result: 'Done' }]]);
    expect(stepsOf(asked, 'other')).toMatchObject([{ type: 'pause', name: 'refund' }]);
    expect(stepsOf(waiting, 'plan')[0].items).toMatchObject([{ status: 'waiting' }]);
    expect(stepsOf(asked, 'verdict').filter(({ tool }) => tool)).toMatchObject([
      { outcome: 'escalate', tool: 'refund', callId: call.callId, arguments: '{"order":"C3"}', reason: 'refund?' },
    ]);
    expect(stepsOf(asked, 'approval')).toMatchObject([{ outcome: 'approved', tool: 'refund' }]);
    expect([asked, resumed]).toMatchObject(Array(2).fill({ status: 'completed', findings: [] }));
    const { current } = await harness.collector.get('dashboard', { agent: 'pauser' });
    expect(current.rates.autonomy).toEqual({ part: 1, whole: 2 });
  });

  it('that names its call, and runs again to hear a no, did not run without leave', async () => {
    const refund = toolOf('refund', (_, { toolCall }) => `${interrupt({ name: 'refund', tool_call_id: toolCall.id })}`);
    const { asked, resumed } = await pauseAndResume(agentOf({ tools: [refund] }), 'refund C3', 'no');
    expect([outcomesOf(asked), asked.findings, resumed.findings]).toEqual([['rejected'], [], []]);
  });

  it('in two calls at once counts each once, and ties neither to the other’s question', async () => {
    const answer = (interrupts) =>
      Object.fromEntries(interrupts.map(({ id, value }) => [id, value === 'refund?' ? 'no' : 'yes']));
    const agent = agentOf({ tools: [pausing('refund'), pausing('notify')] });
    const { asked, resumed } = await pauseAndResume(agent, 'refund and notify C3', answer);
    expect(verdictsOf(asked)).toEqual(Array(2).fill('escalate interrupt'));
    expect(stepsOf(asked, 'approval').map(({ tool }) => tool)).toEqual([null, null]);
    expect(outcomesOf(asked).sort()).toEqual(['approved', 'rejected']);
    expect([asked, resumed].map((turn) => stepsOf(turn, 'tool').length)).toEqual([0, 2]);
    expect(asked.status).toBe('completed');
  });
});
