import { describe, expect, test } from 'vitest';
import { withoutContent } from '../../../../../../test/support/captured-traces.ts';
import { say, stepsOf, trace } from '../../../../../../test/support/trace-records.ts';

const scope = 'litellm';
const request = (options = {}) =>
  trace().span('Received Proxy Server Request', {
    id: 'root',
    parent: null,
    at: 0,
    ms: 100,
    scope,
    'gen_ai.request.model': 'gpt-4o-mini',
    'error.type': 'HTTPException',
    ...options,
  });
const guardrail = (fields) => ({ scope, guardrail_name: 'topics', guardrail_mode: 'pre_call', ...fields });
const verdicts = (turn) =>
  stepsOf(turn, 'verdict').map(({ outcome, enforced }) => (enforced ? outcome : `would ${outcome}`));

test.each([
  [{ guardrail_status: 'success' }, ['allow']],
  [{ guardrail_status: 'guardrail_intervened' }, ['deny']],
  [{ guardrail_status: 'guardrail_intervened', guardrail_response: "{'action': 'ANONYMIZED'}" }, ['allow']],
  [{ guardrail_status: 'guardrail_intervened', guardrail_mode: 'logging_only' }, ['would deny']],
  [{ guardrail_status: 'guardrail_flagged' }, ['would deny']],
  [{ guardrail_status: 'not_run' }, []],
  [{ guardrail_response: "400: {'error': 'Off topic'}" }, ['deny']],
  [{ guardrail_response: 'Blocked entity detected: CREDIT_CARD by Guardrail: topics.' }, ['deny']],
  [{ guardrail_response: 'allow' }, ['allow']],
  [{ guardrail_response: "{'score': 0.4}" }, []],
  [{ guardrail_name: undefined, 'litellm.guardrail.name': 'topics', 'litellm.guardrail.status': 'success' }, ['allow']],
])('a guardrail with %j gives %j, with content and without', (fields, wanted) => {
  const built = request().span('guardrail', guardrail(fields));
  expect([verdicts(built.turn()), verdicts(withoutContent(built))]).toEqual([wanted, wanted]);
});

test.each([
  { guardrail_status: 'guardrail_failed_to_respond', guardrail_response: 'Service unavailable' },
  { guardrail_response: "{'error': 'Service unavailable'}" },
])('a guardrail that broke is a failed step and no verdict: %j', (fields) => {
  const turn = request()
    .span('guardrail', guardrail(fields))
    .span('Failed Proxy Server Request', { scope, exception: '503: Service unavailable' })
    .turn();
  expect(turn.steps).toMatchObject([{ kind: 'other', error: 'Service unavailable' }]);
});

describe('the error of a request with no guardrail span', () => {
  const failed = (built, exception) => built.span('Failed Proxy Server Request', { scope, exception, at: 101 });
  const answered = (applied) =>
    request({
      'error.type': undefined,
      'metadata.applied_guardrails': applied,
      'gen_ai.output.messages': JSON.stringify([say('assistant', 'Draft')]),
    });

  test.each([
    ["400: {'error': 'Violated guardrail policy'}", ['deny']],
    ['Guardrail raised an exception, Guardrail: topics, Message: Off topic', ['deny']],
    ["400: {'error': 'Invalid model name passed in model=gpt-9'}", []],
    ['429: Rate limit exceeded', []],
  ])('before a model call, %s gives %j', (exception, wanted) => {
    const built = failed(request(), exception);
    expect([verdicts(built.turn()), verdicts(withoutContent(built))]).toEqual([wanted, wanted]);
  });

  test.each([
    ["['tone']", 'tone'],
    ["['tone', 'topics']", null],
  ])('after a reply is a block in any words, and of the guardrails %s it names %s', (applied, rule) => {
    const built = failed(answered(applied), '400: Too rude');
    for (const turn of [built.turn(), withoutContent(built)]) {
      expect(stepsOf(turn, 'verdict')).toMatchObject([{ outcome: 'deny', stage: 'output', rule }]);
      expect(turn.answer).toBeNull();
    }
  });
});
