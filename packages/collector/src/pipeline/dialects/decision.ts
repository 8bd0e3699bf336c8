import { DECISION, GEN_AI, RECORDED_APPROVAL_OUTCOMES, RISKS, STAGES } from '@navlog/sdk/conventions';
import type { Attributes } from '../../model/records.ts';
import type { ApprovalReading, Dialect, MemoryReading, PlanReading, Reading } from './dialect.ts';
import { genAiTool } from './gen-ai.ts';
import { jsonText, parseCutJson, parseJson } from './json.ts';
import { outcomeOf } from './outcome.ts';
import { fieldsOf, flag, label, oneOf } from './values.ts';

function readVerdict(a: Attributes): Reading {
  const outcome = outcomeOf(a[DECISION.verdictOutcome]);
  if (!outcome) return { role: 'unknown' };
  return {
    role: 'verdict',
    outcome,
    enforced: flag(a[DECISION.verdictEnforced]) !== false,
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

function readApproval(a: Attributes): ApprovalReading {
  return {
    role: 'approval',
    approvalId: label(a[DECISION.approvalId]),
    outcome: oneOf(RECORDED_APPROVAL_OUTCOMES, a[DECISION.approvalOutcome]) ?? 'pending',
    approver: label(a[DECISION.approvalApprover]),
    comment: label(a[DECISION.approvalComment]),
    tool: label(a[GEN_AI.toolName]),
    callId: label(a[GEN_AI.toolCallId]),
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
      return segment === 'verdict' || !isWork(a) ? readVerdict(a) : null;
    }
    const handedTo = label(a[DECISION.handoffTo]);
    if (handedTo !== null) return { role: 'handoff', name: handedTo };
    if (a[DECISION.memoryOperation] !== undefined) return readMemory(a);
    if ((a[DECISION.approvalId] ?? a[DECISION.approvalOutcome]) !== undefined && !isWork(a)) return readApproval(a);
    if (segment === 'input' || segment === 'answer') return { role: segment };
    if (segment === 'verdict') return span.name.startsWith('approval') ? readApproval(a) : { role: 'unknown' };
    if (segment === 'tool' && a[GEN_AI.operation] === undefined) return genAiTool(span);
    return (segment === 'plan' || a[DECISION.planSteps] !== undefined) && !isWork(a) ? readPlan(a) : null;
  },
  attachedVerdicts({ attributes: a, startNs }) {
    if (a[DECISION.verdictOutcome] === undefined || a[DECISION.segment] === 'verdict' || !isWork(a)) return null;
    const reading = readVerdict(a);
    return reading.role === 'verdict' ? [{ timeNs: startNs, reading }] : null;
  },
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
