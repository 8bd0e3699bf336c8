import type { Stage } from '@navlog/sdk/conventions';
import { STATUS_ERROR } from '../../../model/records.ts';
import type { Dialect } from '../dialect.ts';
import { parseJson } from '../json.ts';
import { assess, outlineOfAssessment } from './assessment.ts';

/** Bedrock's traces do not name the guardrail. */
export const BEDROCK_RULE = 'bedrock-guardrail';

const SCOPES = new Set([
  '@arizeai/openinference-instrumentation-bedrock-agent',
  'openinference.instrumentation.bedrock',
]);
const STEP = /guardrail-(pre|post)/;

function stageOf(metadata: unknown): Stage | null {
  const step = typeof metadata === 'string' ? STEP.exec(metadata)?.[1] : undefined;
  return step === undefined ? null : step === 'pre' ? 'input' : 'output';
}

export function guardrailMetadataWithoutContent(metadata: string): string {
  return JSON.stringify({ traceId: STEP.exec(metadata)?.[0], ...outlineOfAssessment(assess(parseJson(metadata))) });
}

/** The guardrails of a Bedrock agent, in OpenInference. The span's status is an error just when the text was blocked. */
export const bedrockGuardrails: Dialect = {
  read({ origin, attributes: a, name, statusCode }) {
    if (!SCOPES.has(origin.scopeName)) return null;
    if (a['openinference.span.kind'] !== 'GUARDRAIL') {
      return /^(?:preG|postG|g)uardrailTrace$/.test(name) ? { role: 'wrapper', name: null } : null;
    }
    const { blocked, category } = assess(parseJson(a.metadata));
    // The instrumentation overlooks a block for want of grounding, which the report still shows.
    const outcome = blocked || statusCode === STATUS_ERROR ? 'deny' : 'allow';
    return { role: 'verdict', outcome, rule: BEDROCK_RULE, category, stage: stageOf(a.metadata) };
  },
};
