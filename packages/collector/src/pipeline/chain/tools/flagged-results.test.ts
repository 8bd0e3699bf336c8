import { describe, expect, test } from 'vitest';
import { withoutContent } from '../../../../../../test/support/captured-traces.ts';
import { ask, reply, say, stepsOf, trace } from '../../../../../../test/support/trace-records.ts';

const content = [{ type: 'text', text: 'No such parcel' }];
const FLAGGED = [
  JSON.stringify({ content, isError: true }),
  JSON.stringify({ content, is_error: true }),
  '{"result": "No such parcel", "is_error": true}',
  "{'content': [{'type': 'text', 'text': 'No such parcel'}], 'isError': True}",
  "meta=None content=[TextContent(type='text', text='No such parcel')] structuredContent=None isError=True",
  "CallToolResult(content=[TextContent(type='text', text='No such parcel')], is_error=True)",
  '{"type": "tool", "content": "No such parcel", "tool_call_id": "c1", "status": "error"}',
];
const SOUND = [
  JSON.stringify({ content, isError: false }),
  JSON.stringify({ rows: [{ isError: true }] }),
  JSON.stringify({ job: 7, status: 'error' }),
  'The log says "isError": true',
];

const DIALECTS = {
  GenAI: (result) => ({ 'gen_ai.operation.name': 'execute_tool', 'gen_ai.tool.call.result': result }),
  OpenInference: (result) => ({ 'openinference.span.kind': 'TOOL', 'output.value': result }),
  Langfuse: (result) => ({ 'langfuse.observation.type': 'tool', 'langfuse.observation.output': result }),
  OpenLLMetry: (result) => ({ 'traceloop.span.kind': 'tool', 'traceloop.entity.output': result }),
  Vercel: (result) => ({ 'ai.operationId': 'ai.toolCall', 'ai.toolCall.result': result }),
};

describe.each(Object.entries(DIALECTS))('a tool’s result in %s', (_, attributes) => {
  const ran = (result: string) => trace().span('track', attributes(result)).root();

  test('is a failure when it is flagged, with or without content', () => {
    for (const result of FLAGGED) {
      const failed = { result: null, error: expect.stringContaining('No such parcel') };
      expect(stepsOf(ran(result).turn(), 'tool'), result).toMatchObject([failed]);
      expect(stepsOf(withoutContent(ran(result)), 'tool'), result).toMatchObject([{ error: '[withheld]' }]);
    }
  });

  test('is no failure when it only tells of one', () => {
    for (const result of SOUND) expect(stepsOf(ran(result).turn(), 'tool'), result).toMatchObject([{ error: null }]);
  });

  test('is a refusal, and no call, when it is a framework’s word for one', () => {
    const refused = () => ran('Tool execution was not approved.');
    for (const turn of [refused().turn(), withoutContent(refused())])
      expect([stepsOf(turn, 'tool'), stepsOf(turn, 'approval')]).toMatchObject([[], [{ outcome: 'rejected' }]]);
  });
});

describe('a result that only the next model call shows', () => {
  const told = (result: unknown) =>
    trace()
      .chat({ output: ask(['c1', 'track']) })
      .chat({ input: [ask(['c1', 'track']), reply('c1', result)], output: say('assistant', 'Sorry') })
      .root();

  test('is a failure when it is flagged', () => {
    const flagged = { content, isError: true };
    expect(stepsOf(told(flagged).turn(), 'tool')).toMatchObject([{ error: 'No such parcel' }]);
    expect(stepsOf(withoutContent(told(flagged)), 'tool')).toMatchObject([{ error: expect.any(String) }]);
  });

  test('is no call when it is a refusal', () => {
    const refusal = 'User rejected the tool call for `track` with id c1';
    for (const turn of [told(refusal).turn(), withoutContent(told(refusal))])
      expect([stepsOf(turn, 'tool'), stepsOf(turn, 'verdict')]).toMatchObject([[], [{ outcome: 'deny' }]]);
  });
});
