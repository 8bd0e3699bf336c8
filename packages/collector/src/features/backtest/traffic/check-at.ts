import type { Turn } from '../../../model/turn.ts';
import { checksOf, type TurnCheck } from './recorded-checks.ts';

/** The check that a step belongs to: a call's verdict, approval and execution all lead to the same one. */
export function checkAt(turn: Turn, stepId: string): TurnCheck | undefined {
  const step = turn.steps.find(({ id }) => id === stepId);
  if (!step) return undefined;
  const checks = checksOf(turn, ['input', 'output']);
  const own = checks.find((check) => check.step === step);
  if (own) return own;
  if (step.kind === 'input' || step.kind === 'answer') {
    const stage = step.kind === 'input' ? 'input' : 'output';
    const judged = checks.filter(
      (check) => check.facts.stage === stage && check.step.subAgent?.name === step.subAgent?.name,
    );
    return judged[0] ?? (step.subAgent ? undefined : checksOf({ ...turn, steps: [step] }, [stage])[0]);
  }
  if (step.kind === 'approval') return checks.find((check) => check.step.id === step.verdictStepId);
  const toolStepId = step.kind === 'verdict' ? step.toolStepId : step.id;
  return toolStepId === null
    ? undefined
    : checks.find((check) => (check.verdict?.toolStepId ?? check.step.id) === toolStepId);
}
