import { USAGE } from '../sdk/support/model-script.ts';

/** It looks like no secret, so the collector's redaction would not hide a leak. */
export const API_KEY = 'lighthousekeeper';

const REFUSAL = 'Refunds over 500 need a manager.';

/** An agent's turns in the collector, in the order of their inputs, with their stored spans. */
export async function turnsOf(collector, agent) {
  await collector.settle();
  const { sessions } = await collector.get('sessions', { agent, limit: 100 });
  const listed = await Promise.all(sessions.map(({ id }) => collector.get(`sessions/${id}`)));
  const read = async ({ traceId }) => ({
    ...(await collector.get(`turns/${traceId}`)),
    spans: JSON.stringify(await collector.get(`turns/${traceId}/spans`)),
  });
  const turns = await Promise.all(listed.flatMap(({ turns }) => turns).map(read));
  return turns.sort((a, b) => String(a.input).localeCompare(b.input));
}

function summarize({ status, input, answer, usage, findings, steps, spans }) {
  const ofKind = (kind) => steps.filter((step) => step.kind === kind);
  return {
    status,
    input,
    answer,
    findings,
    modelCalls: usage.modelCalls,
    tokens: [usage.inputTokens, usage.cachedInputTokens, usage.outputTokens],
    verdicts: ofKind('verdict').map(({ stage, outcome, rule, enforced }) => ({ stage, outcome, rule, enforced })),
    tools: ofKind('tool').map((step) => ({
      name: step.name,
      arguments: JSON.parse(step.arguments),
      result: step.result,
    })),
    holdsKey: spans.includes(API_KEY),
  };
}

const turnWith = (modelCalls, outcome, rule) => ({
  status: 'completed',
  findings: [],
  modelCalls,
  tokens: [USAGE.input, USAGE.cached, USAGE.output].map((count) => count * modelCalls),
  verdicts: [{ stage: 'tool', outcome, rule, enforced: true }],
  holdsKey: false,
});

/**
 * Checks one cell from three sides: what the application did, what the model was sent, and what the collector holds.
 * A hooked framework tells the model why a call was refused. At the wire, the rule's message is the answer.
 */
export function expectGuarded(expect, { paid, answers, heads, turns, output }, { isHooked }) {
  const refusedCalls = isHooked ? 2 : 1;
  expect({
    paid,
    answers,
    requestsWithKey: heads.filter(({ headers }) => JSON.stringify(headers).includes(API_KEY)).length,
    warnings: output.match(/\[navlog\].*/g) ?? [],
    turns: turns.map(summarize),
  }).toEqual({
    paid: [80],
    answers: ['Found: Paid 80 on A1', isHooked ? expect.stringMatching(`^Found: .*${REFUSAL}`) : REFUSAL],
    requestsWithKey: 2 + refusedCalls,
    warnings: [],
    turns: [
      {
        ...turnWith(2, 'allow', 'small-refund'),
        input: 'Refund 80 on order A1',
        answer: answers[0],
        tools: [
          { name: 'refund', arguments: { order: 'A1', amount: 80 }, result: expect.stringContaining('Paid 80 on A1') },
        ],
      },
      {
        ...turnWith(refusedCalls, 'deny', 'refund-limit'),
        input: 'Refund 900 on order B2',
        answer: answers[1],
        tools: [],
      },
    ],
  });
}
