import { describe, expect, test } from 'vitest';
import { withoutContent } from '../../../../../../test/support/captured-traces.ts';
import { ask, kindsOf, stepsOf, trace } from '../../../../../../test/support/trace-records.ts';

/** The asking turn, once the store has given it what the resumed one answers. */
function settled(asking, resumed) {
  const answers = resumed.project().waits.filter(({ outcome }) => outcome !== null);
  return asking.turn({ laterDecisions: answers.map((wait) => ({ ...wait, traceId: 'b'.repeat(32) })) });
}

// As LangGraph 1.1 and LangChain 1.2 print them in Python.
const action = (id: string) =>
  `{'name': 'refund', 'args': {'id': '${id}'}, 'description': "Tool execution requires approval\\n\\nArgs: {'id': '${id}'}"}`;
const INTERRUPTS = `(Interrupt(value={'action_requests': [${action('A1')}, ${action('B2')}]}, id='6ee47afce553c9d5c0b5c4e19c3ead26'),)`;
const DECISIONS = "{'decisions': [{'type': 'approve'}, {'type': 'reject', 'message': 'Too late'}]}";
const AS_TEXT = JSON.stringify({ input: `Command(resume=${DECISIONS})` });
const AS_FIELDS = `{"graph": null, "update": null, "resume": ${DECISIONS.replaceAll("'", '"')}, "goto": []}`;

const NODE = 'HumanInTheLoopMiddleware.after_model';
const PLACE = {
  langgraph_node: NODE,
  langgraph_step: 2,
  langgraph_checkpoint_ns: `${NODE}:e003cb0a-c20d-9393-2c2e-677c159f9d94`,
};
const prefixed = (prefix: string, fields: object) =>
  Object.fromEntries(Object.entries(fields).map(([key, value]) => [prefix + key, value]));
const events = [
  ['exception', { 'exception.type': 'langgraph.errors.GraphInterrupt', 'exception.message': INTERRUPTS }],
];

const openInference = (input?: string, place = {}) => ({
  scope: 'openinference.instrumentation.langchain',
  'openinference.span.kind': 'CHAIN',
  'input.value': input,
  metadata: JSON.stringify(place),
});
const langfuse = (input?: string, place = {}) => ({
  scope: 'langfuse-sdk',
  'langfuse.observation.type': 'chain',
  'langfuse.observation.input': input,
  ...prefixed('langfuse.observation.metadata.', place),
});
const openLlmetry = (input?: string, place = {}) => ({
  scope: 'opentelemetry.instrumentation.langchain',
  'traceloop.span.kind': 'task',
  'traceloop.entity.input': input,
  ...prefixed('traceloop.association.properties.', place),
});

const ROOT = { id: 'root', parent: null, at: 0, ms: 100 };
const calls = () => trace().chat({ output: ask(['c1', 'refund', { id: 'A1' }], ['c2', 'refund', { id: 'B2' }]) });
const UNNAMED = { 'langfuse.observation.cost_details': '{"total": 0}' };

describe('LangGraph in Python', () => {
  const traceback = 'Traceback (most recent call last):\n  File "types.py", line 1';
  describe.each([
    ['OpenInference, as an error', openInference, { error: `GraphInterrupt(${INTERRUPTS})${traceback}` }, AS_TEXT],
    ['OpenInference, as an event', openInference, { events }, `Command(resume=${DECISIONS})`],
    ['Langfuse', langfuse, { 'langfuse.observation.status_message': INTERRUPTS }, AS_FIELDS],
    ['OpenLLMetry', openLlmetry, { error: INTERRUPTS, events }, `{"inputs": ${AS_FIELDS}, "tags": []}`],
  ])('under %s', (_, chain, thrown, command) => {
    const asking = () =>
      calls()
        .span(NODE, { ...chain(undefined, PLACE), ...thrown })
        .span('LangGraph', { ...chain(), ...ROOT });
    const resumed = () =>
      trace()
        .span(NODE, { ...chain(undefined, PLACE), at: 500 })
        .span('LangGraph', { ...chain(command), ...ROOT, at: 490 });

    test('waits, with or without content', () => {
      for (const turn of [asking().turn(), withoutContent(asking())]) {
        expect(turn).toMatchObject({ status: 'waiting', error: null, findings: [] });
        expect(stepsOf(turn, 'verdict').map(({ callId }) => callId)).toEqual(['c1', 'c2']);
      }
    });

    test('is settled by the command that resumes it, with or without content', () => {
      const bare = [asking(), resumed()];
      for (const builder of bare) withoutContent(builder);
      for (const turn of [settled(asking(), resumed()), settled(bare[0], bare[1])]) {
        expect(turn.status).toBe('completed');
        expect(stepsOf(turn, 'approval').map(({ outcome }) => outcome)).toEqual(['approved', 'rejected']);
      }
    });
  });

  test('waits where Langfuse keeps no word of the interrupt, unless the graph went on', () => {
    const threw = () => calls().span(NODE, { ...langfuse(undefined, PLACE), ...UNNAMED });
    const graph = { ...langfuse(), ...ROOT };
    expect(threw().span('LangGraph', graph).turn().status).toBe('waiting');
    const next = langfuse(undefined, { langgraph_node: 'billing', langgraph_step: 3 });
    expect(threw().span('billing', next).span('LangGraph', graph).turn().status).toBe('completed');
  });

  test.each([
    ["ParentCommand(Command(graph='agent:1', goto='billing'))", null],
    ['ValueError: GraphInterrupt is not a tool', 'ValueError: GraphInterrupt is not a tool'],
  ])('does not wait for a tool that throws %s', (thrown, error) => {
    const turn = trace().tool('route', { error: thrown }).root().turn();
    expect([turn.status, stepsOf(turn, 'tool')[0].error]).toEqual(['completed', error]);
  });
});

describe('a call that the Vercel AI SDK leaves to the application', () => {
  const RUN = { 'ai.operationId': 'ai.generateText', ...ROOT };
  const MODEL = { 'ai.operationId': 'ai.generateText.doGenerate' };
  const call = { toolCallId: 'c1', toolName: 'confirm', input: {} };
  const asking = (type: string) =>
    trace()
      .span('model', {
        ...MODEL,
        'ai.prompt.toolChoice': `{"type":"${type}"}`,
        'ai.response.toolCalls': JSON.stringify([call]),
      })
      .span('run', RUN);

  test('waits until its result is sent, and no approval is made up', () => {
    const messages = [
      { role: 'assistant', content: [{ type: 'tool-call', ...call }] },
      { role: 'tool', content: [{ type: 'tool-result', ...call, output: { type: 'text', value: 'Yes' } }] },
    ];
    const resumed = trace()
      .span('model', { ...MODEL, 'ai.prompt.messages': JSON.stringify(messages) })
      .span('run', RUN);
    const waiting = asking('auto').turn();
    expect([waiting.status, kindsOf(waiting)]).toEqual(['waiting', 'model ~plan']);
    const turn = settled(asking('auto'), resumed);
    expect([turn.status, kindsOf(turn)]).toEqual(['completed', 'model ~plan']);
  });

  test('does not wait when the model had to answer with a call', () => {
    expect([asking('required').turn().status, withoutContent(asking('required')).status]).toEqual([
      'completed',
      'completed',
    ]);
  });
});

test.each([
  [undefined, 'done'],
  ['Card declined', 'failed'],
])('an approved call that a later turn runs with the error %s is %s in the plan that asked', (error, status) => {
  const call = { call: 'c1' };
  const asking = trace()
    .chat({ output: ask(['c1', 'refund']) })
    .verdict('escalate', 'refund', call)
    .root();
  const resumed = trace()
    .approval('approved', 'refund', call)
    .tool('refund', { ...call, error })
    .root();
  const turn = settled(asking, resumed);
  expect(stepsOf(turn, 'plan')[0].items).toMatchObject([{ status, settledBy: stepsOf(turn, 'approval')[0].id }]);
});
