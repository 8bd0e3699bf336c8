import { GEN_AI, type Stage } from '@navlog/sdk/conventions';
import type { Attributes } from '../../../model/records.ts';
import { approvalOutcomeOf } from '../decision-words.ts';
import type { Dialect, Reading, VerdictReading } from '../dialect.ts';
import { outcomeOf } from '../outcome.ts';
import { label } from '../values.ts';

const STAGES = new Map<unknown, Stage>([
  ['pre_input', 'input'],
  ['pre_tool', 'tool'],
  ['post_tool', 'output'],
  ['pre_output', 'output'],
]);

function readVerdict(a: Attributes): VerdictReading | null {
  const word = a['agt.policy.action'] ?? a['agt.policy.decision'];
  const outcome = outcomeOf(word);
  if (!outcome) return null;
  const rule = a['agt.policy.rule'] === 'none' ? null : label(a['agt.policy.rule']);
  return {
    role: 'verdict',
    outcome: word === 'warn' ? 'deny' : outcome,
    enforced: word !== 'warn',
    rule: rule ?? label(a['agt.policy.name'] ?? a['agt.policy.id']),
    reason: label(a['agt.policy.reason']),
    stage: STAGES.get(a['agt.policy.stage']) ?? null,
    tool: label(a['agt.tool.name'] ?? a[GEN_AI.toolName]),
    callId: label(a[GEN_AI.toolCallId]),
  };
}

function readApproval(a: Attributes): Reading {
  const outcome = approvalOutcomeOf(a['agt.approval.outcome']);
  return {
    role: 'approval',
    outcome: outcome ?? 'unknown',
    approver: label(a['agt.approval.approver']),
    tool: label(a['agt.tool.name']),
    ...(outcome === null && { warning: 'unknown_outcome' }),
  };
}

/** Its recorder writes a decision as an `execute_tool` span. The tool ran only if the decision let it. */
const isToolRun = (a: Attributes, verdict: VerdictReading): boolean =>
  a[GEN_AI.operation] === 'execute_tool' && (verdict.outcome === 'allow' || !verdict.enforced);

/** Microsoft's agent-governance-toolkit. */
export const agentGovernance: Dialect = {
  structural: [/agt\.(?:policy\.id|approval\.approver)/],
  read({ attributes: a }) {
    if (a['agt.approval.outcome'] !== undefined) return readApproval(a);
    const verdict = readVerdict(a);
    return verdict && !isToolRun(a, verdict) ? verdict : null;
  },
  attachedVerdicts({ attributes: a, startNs }) {
    const reading = readVerdict(a);
    return reading && isToolRun(a, reading) ? [{ timeNs: startNs, reading }] : null;
  },
};
