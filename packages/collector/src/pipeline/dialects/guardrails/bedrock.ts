import type { Stage } from '@navlog/sdk/conventions';
import type { Attributes, Span } from '../../../model/records.ts';
import { STATUS_ERROR } from '../../../model/records.ts';
import type { Dialect } from '../dialect.ts';
import { parseJson } from '../json.ts';
import { withAttributes } from '../mending.ts';
import { fieldsOf, label, word } from '../values.ts';
import { assess, outlineOfAssessment } from './assessment.ts';

/** Bedrock's traces do not name the guardrail. */
export const BEDROCK_RULE = 'bedrock-guardrail';

const SCOPE = /^(?:@arizeai\/openinference-instrumentation-bedrock-agent|openinference\.instrumentation\.bedrock)$/;
const PARAMETERS = 'llm.invocation_parameters';
const STEP = /guardrail-(pre|post)/;

function stageOf(metadata: unknown): Stage | null {
  const step = typeof metadata === 'string' ? STEP.exec(metadata)?.[1] : undefined;
  return step === undefined ? null : step === 'pre' ? 'input' : 'output';
}

/** The session of an agent's run is only among the parameters of its request. */
function sessionIn({ [PARAMETERS]: given }: Attributes): string | null {
  return typeof given === 'string' && given.includes('"sessionId"')
    ? label(fieldsOf(parseJson(given)).sessionId)
    : null;
}

function withSession(span: Span): Span {
  const session = sessionIn(span.attributes);
  const isNamed = (span.attributes['session.id'] ?? span.origin.resource['session.id']) !== undefined;
  return session === null || isNamed ? span : withAttributes(span, { 'session.id': session });
}

function withoutContent(a: Attributes, key: string): string | undefined {
  const sessionId = key === PARAMETERS ? word(sessionIn(a)) : null;
  if (sessionId !== null) return JSON.stringify({ sessionId });
  const { metadata } = a;
  if (key !== 'metadata' || typeof metadata !== 'string' || !metadata.includes('intervening_guardrails"'))
    return undefined;
  return JSON.stringify({ traceId: STEP.exec(metadata)?.[0], ...outlineOfAssessment(assess(parseJson(metadata))) });
}

/** A Bedrock agent, in OpenInference. A guardrail's status is an error just when the text was blocked. */
export const bedrockGuardrails: Dialect = {
  read({ origin, attributes: a, name, statusCode }) {
    if (!SCOPE.test(origin.scopeName)) return null;
    if (a['openinference.span.kind'] !== 'GUARDRAIL') {
      return /^(?:preG|postG|g)uardrailTrace$/.test(name) ? { role: 'wrapper', name: null } : null;
    }
    const { blocked, category } = assess(parseJson(a.metadata));
    // The instrumentation overlooks a block for want of grounding, which the report still shows.
    const outcome = blocked || statusCode === STATUS_ERROR ? 'deny' : 'allow';
    return { role: 'verdict', outcome, rule: BEDROCK_RULE, category, stage: stageOf(a.metadata) };
  },
  mend: { scope: SCOPE, spans: (own) => own.map(withSession) },
  withoutContent,
};
