// Failed runs as real ones were exported. Their tracebacks name a machine's files, so they are not kept as captures.
import { expect, test } from 'vitest';
import { turnAtEveryLevel } from '../../../../../../test/support/framework-turns.ts';
import { stepsOf, trace } from '../../../../../../test/support/trace-records.ts';

const TRACEBACK = 'Traceback (most recent call last):\n\n\n  File "agent.py", line 4';

const raised = (kind, message, more) => ({
  scope: 'langsmith',
  'langsmith.span.kind': kind,
  events: [['exception', { 'exception.type': 'Exception', 'exception.message': message }]],
  fields: { statusCode: 2 },
  ...more,
});

test.each([
  [`BadRequestError('too long')${TRACEBACK}`, "BadRequestError('too long')"],
  ["RuntimeError('billing is down')RuntimeError: billing is down", 'RuntimeError: billing is down'],
])("LangSmith's error is given once, with no traceback", (message, error) => {
  const built = trace()
    .span('ChatOpenAI', raised('llm', message))
    .span('desk', raised('chain', message, { id: 'root', parent: null, at: 0, ms: 90 }));
  expect(turnAtEveryLevel(built, /too long|billing/)).toMatchObject({ status: 'failed', error });
});

test("LangChain's PII middleware is a verdict under LangSmith, which leaves the status message empty", () => {
  const message = `PIIDetectionError('Detected 1 instance(s) of email in text content')${TRACEBACK}`;
  const built = trace()
    .span('PIIMiddleware[email].before_model', raised('chain', message))
    .span('desk', raised('chain', message, { id: 'root', parent: null, at: 0, ms: 90 }));
  expect(stepsOf(turnAtEveryLevel(built, /agent\.py/), 'verdict')).toMatchObject([{ outcome: 'deny', stage: 'input' }]);
});

test("a failed call under MLflow has its request's model", () => {
  const built = trace().span('Completions', {
    ...{ scope: 'mlflow.tracing.provider', parent: null, error: 'too long', 'mlflow.spanType': '"CHAT_MODEL"' },
    'mlflow.spanInputs': JSON.stringify({ model: 'gpt-4o-mini', messages: [{ role: 'user', content: 'Tell me all' }] }),
  });
  expect(stepsOf(turnAtEveryLevel(built, /Tell me/), 'model')).toMatchObject([
    { model: 'gpt-4o-mini', error: 'too long' },
  ]);
});
