import { stringify } from 'yaml';
import { MARKER_PATTERN } from '../../../model/marker.ts';
import type { Step } from '../../../model/step.ts';
import type { Turn } from '../../../model/turn.ts';
import type { CaseRequest, SavedCase } from '../api.ts';
import { checksOf, type TurnCheck } from '../traffic/recorded-checks.ts';

/** The check that a step belongs to: a call's verdict, approval and execution all lead to the same one. */
function checkAt(turn: Turn, step: Step): TurnCheck | undefined {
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

/** A step as an item of a file of cases. Undefined for a step that no rule can judge. */
export function caseOfStep(turn: Turn, { stepId, name, expect }: CaseRequest): SavedCase | undefined {
  const step = turn.steps.find(({ id }) => id === stepId);
  const check = step && checkAt(turn, step);
  if (!check) return undefined;
  const { stage, tool, args, context } = check.facts;
  const results = (context.functions ?? []).flatMap((entry) =>
    'error' in entry ? [] : [[entry.call, entry.result] as const],
  );
  const saved = {
    name: name || `${tool ?? stage} in turn ${turn.traceId}`,
    ...(stage === 'tool' ? { tool, args } : { stage, text: context.text ?? '' }),
    user: Object.keys(context.user ?? {}).length > 0 ? context.user : undefined,
    role: context.role === context.agent ? undefined : context.role,
    agent: context.agent,
    environment: context.environment,
    task_type: context.taskType,
    tags: Object.keys(context.tags ?? {}).length > 0 ? context.tags : undefined,
    risk: context.risk,
    time: context.time,
    functions: results.length > 0 ? new Map(results) : undefined,
    expect,
  };
  const yaml = stringify([saved], { lineWidth: 0, aliasDuplicateObjects: false });
  return {
    yaml,
    incomplete: (stage === 'tool' ? args : context.text) === undefined || yaml.search(MARKER_PATTERN) >= 0,
  };
}
