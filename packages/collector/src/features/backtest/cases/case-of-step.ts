import { stringify } from 'yaml';
import { MARKER_PATTERN } from '../../../model/marker.ts';
import type { Turn } from '../../../model/turn.ts';
import type { CaseRequest, SavedCase } from '../api.ts';
import { checkAt } from '../traffic/check-at.ts';

/** A step as an item of a file of cases. Undefined for a step that no rule can judge. */
export function caseOfStep(turn: Turn, { stepId, name, expect }: CaseRequest): SavedCase | undefined {
  const check = checkAt(turn, stepId);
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
