import { DECISION, GEN_AI, RISKS, STAGES } from '@navlog/sdk/conventions';
import type { Attributes } from '../../../model/records.ts';
import { CONTROL_FLOW_KEYS } from '../control-flow/without-content.ts';
import { approvalOutcomeOf, verdictOutcomeOf } from '../decision-words.ts';
import type { Dialect, MemoryReading, PlanReading, Reading } from '../dialect.ts';
import { jsonText, parseCutJson, parseJson } from '../json.ts';
import { fieldsOf, flag, label, oneOf } from '../values.ts';
import { genAi, genAiTool } from './gen-ai.ts';
import { currencyWithoutContent } from './stake.ts';

const NOT_UNDERSTOOD = { warning: 'unknown_outcome' } as const;

function readVerdict(a: Attributes): Reading {
  const outcome = verdictOutcomeOf(a[DECISION.verdictOutcome]);
  if (!outcome) return { role: 'unknown', ...NOT_UNDERSTOOD };
  return {
    role: 'verdict',
    outcome,
    enforced: flag(a[DECISION.verdictEnforced]) !== false,
    ...(flag(a[DECISION.verdictTrial]) && { trial: true, enforced: false }),
    rule: label(a[DECISION.verdictRule]),
    reason: label(a[DECISION.verdictReason]),
    category: label(a[DECISION.verdictCategory]),
    stage: oneOf(STAGES, a[DECISION.verdictStage]),
    policyVersion: label(a[DECISION.verdictPolicyVersion]),
    risk: oneOf(RISKS, a[DECISION.risk]),
    tool: label(a[GEN_AI.toolName]),
    callId: label(a[GEN_AI.toolCallId]),
    arguments: jsonText(a[GEN_AI.toolArguments]),
    context: jsonText(a[DECISION.verdictContext]),
  };
}

function readApproval(a: Attributes): Reading {
  const outcome = approvalOutcomeOf(a[DECISION.approvalOutcome]);
  return {
    role: 'approval',
    approvalId: label(a[DECISION.approvalId]),
    outcome: outcome ?? 'unknown',
    approver: label(a[DECISION.approvalApprover]),
    comment: label(a[DECISION.approvalComment]),
    tool: label(a[GEN_AI.toolName]),
    callId: label(a[GEN_AI.toolCallId]),
    ...(outcome === null && NOT_UNDERSTOOD),
  };
}

function readPlan(a: Attributes): PlanReading {
  const written = a[DECISION.planSteps];
  const steps = parseJson(written) ?? (typeof written === 'string' ? parseCutJson(written) : undefined);
  const items = (Array.isArray(steps) ? steps : []).map((step, index): PlanReading['items'][number] => {
    const fields = fieldsOf(step);
    const id = label(fields.id) ?? String(index + 1);
    const tool = label(fields.tool);
    const after = [fields.dependsOn ?? fields.depends_on].flat();
    return {
      id,
      title: label(fields.title) ?? label(step) ?? tool ?? id,
      tool,
      dependsOn: after.flatMap((other) => label(other) ?? []),
      status: tool ? 'never_reached' : 'untracked',
      settledBy: null,
    };
  });
  return { role: 'plan', summary: label(a[DECISION.planSummary]), items };
}

function readMemory(a: Attributes): MemoryReading {
  return {
    role: 'memory',
    operation: oneOf(['read', 'write'], a[DECISION.memoryOperation]) ?? 'write',
    key: label(a[DECISION.memoryKey]),
    value: jsonText(a[DECISION.memoryValue]),
    source: label(a[DECISION.memorySource]),
  };
}

/** Navlog's own `decision.*` attributes, which any language can add to GenAI spans. */
export const decision: Dialect = {
  read(span) {
    const a = span.attributes;
    const segment = a[DECISION.segment];
    if (a[DECISION.verdictOutcome] !== undefined) {
      // On a span that is also something else, the verdict is attached and the span keeps its meaning.
      if (segment === 'verdict' || !isWork(a)) return readVerdict(a);
      const work = verdictOutcomeOf(a[DECISION.verdictOutcome]) ? null : genAi.read(span);
      return work && { ...work, ...NOT_UNDERSTOOD };
    }
    const handedTo = label(a[DECISION.handoffTo]);
    if (handedTo !== null) return { role: 'handoff', name: handedTo };
    if (a[DECISION.memoryOperation] !== undefined) return readMemory(a);
    if ((a[DECISION.approvalId] ?? a[DECISION.approvalOutcome]) !== undefined && !isWork(a)) return readApproval(a);
    if (segment === 'input' || segment === 'answer') return { role: segment };
    if (segment === 'verdict') return span.name.startsWith('approval') ? readApproval(a) : readVerdict(a);
    if (segment === 'tool' && a[GEN_AI.operation] === undefined) return genAiTool(span);
    return (segment === 'plan' || a[DECISION.planSteps] !== undefined) && !isWork(a) ? readPlan(a) : null;
  },
  attachedVerdicts({ attributes: a, startNs }) {
    if (a[DECISION.verdictOutcome] === undefined || a[DECISION.segment] === 'verdict' || !isWork(a)) return null;
    const reading = readVerdict(a);
    return reading.role === 'verdict' ? [{ timeNs: startNs, reading }] : null;
  },
  structural: CONTROL_FLOW_KEYS,
  withoutContent: currencyWithoutContent,
};

const WORK = new Set<unknown>([
  'chat',
  'text_completion',
  'generate_content',
  'embeddings',
  'execute_tool',
  'invoke_agent',
]);

function isWork(a: Attributes): boolean {
  return WORK.has(a[GEN_AI.operation]);
}
