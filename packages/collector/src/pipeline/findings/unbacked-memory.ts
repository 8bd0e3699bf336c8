import type { Finding } from '../../model/turn.ts';
import type { TurnView } from './turn-view.ts';

/** Memory was written with no source, or from a call that failed or was stopped. */
export function unbackedMemory(view: TurnView): Finding[] {
  const findings: Finding[] = [];
  let stopped: Map<string | null, { id: string; tool: string | null }> | undefined;
  for (const step of view.turn.steps) {
    if (step.kind !== 'memory' || step.operation !== 'write' || step.sourceUnknown || step.error) continue;
    const key: Finding['facts'] = step.key === null ? {} : { key: step.key };
    if (step.source === null) {
      findings.push({ kind: 'unbacked_memory', stepIds: [step.id], facts: { cause: 'no_source', ...key } });
      continue;
    }
    stopped ??= new Map(
      view.verdicts
        .filter(({ outcome, enforced, toolStepId }) => outcome !== 'allow' && enforced && toolStepId === null)
        .map((verdict) => [verdict.callId, verdict]),
    );
    const source = view.step(step.sourceStepId);
    const failed = source?.kind === 'tool' && source.error !== null ? { id: source.id, tool: source.name } : undefined;
    const cause = source ? failed : stopped.get(step.source);
    if (!cause) continue;
    const facts = { cause: 'failed_source', ...key, ...(cause.tool && { tool: cause.tool }) };
    findings.push({ kind: 'unbacked_memory', stepIds: [step.id, cause.id], facts });
  }
  return findings;
}
