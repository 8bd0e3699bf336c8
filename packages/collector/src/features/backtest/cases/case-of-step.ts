import { MARKER_PATTERN } from '../../../model/marker.ts';
import type { Turn } from '../../../model/turn.ts';
import type { TraceStore } from '../../../store/trace-store.ts';
import { checkAt } from '../traffic/check-at.ts';
import type { CaseRequest, SavedCase } from './api.ts';
import { callsElsewhere } from './calls-elsewhere.ts';
import { caseYaml } from './case-yaml.ts';
import { historyOfStep } from './history-of-step.ts';

/** A step as an item of a file of cases. Undefined for a step that no rule can judge. */
export async function caseOfStep(
  traces: TraceStore,
  turn: Turn,
  { stepId, name, expect }: CaseRequest,
): Promise<SavedCase | undefined> {
  const check = checkAt(turn, stepId);
  if (!check) return undefined;
  const { stage, tool, args, context } = check.facts;
  const results = (context.functions ?? []).flatMap((entry) =>
    'error' in entry ? [] : [[entry.call, entry.result] as const],
  );
  const own = await historyOfStep(traces, turn, check);
  // A request that holds a pasted text must follow that text, or it would vouch for its values.
  const asked = stage === 'input' ? {} : own.quotes ? { last: { user: own.request } } : { request: own.request };
  const history = [...(await callsElsewhere(traces, turn, check)), ...own.entries, ...(asked.last ? [asked.last] : [])];
  const used = (context.limits ?? []).map(({ id, used }) => [id, used] as const);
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
    request: asked.request,
    history: history.length > 0 ? history : undefined,
    used: used.length > 0 ? new Map(used) : undefined,
    expect,
  };
  const yaml = caseYaml(saved);
  return {
    yaml,
    incomplete:
      own.isPartial || (stage === 'tool' ? args : context.text) === undefined || yaml.search(MARKER_PATTERN) >= 0,
  };
}
