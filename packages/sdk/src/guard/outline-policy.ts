import { nameTest } from '../policy/name-test.ts';
import type { LoadedGate, Permit } from '../record/gate/gate.ts';
import { maskFields } from './mask-fields.ts';
import type { Setup } from './setup.ts';

export type Outline = Pick<LoadedGate, 'stopsCalls' | 'stopsRequests' | 'stopsAnswers' | 'knowsTool' | 'maskOf'>;

/** What can be said of a policy before any call is judged. */
export function outlinePolicy({ policy, settings, halts }: Setup): Outline {
  const tools = Object.entries(policy.data.tools ?? {});
  const named = [
    ...tools.map(([name]) => name),
    ...[...settings.rules, ...settings.limits].flatMap(({ tool }) => tool ?? []).filter((name) => name !== '*'),
    ...Object.values(policy.data.roles ?? {}).flatMap((role) => role.denied_tools ?? []),
  ];
  const isNamed = nameTest(named);
  const everyMask = tools.flatMap(([, { mask = [] }]) => mask);
  const masks = new Map<string[], Permit['mask']>();
  const maskOf = (tool: string | undefined): Permit['mask'] => {
    const fields = tool === undefined ? everyMask : policy.tool(tool, undefined)?.mask;
    if (fields && !masks.has(fields)) masks.set(fields, (data) => maskFields(data, fields));
    return fields && masks.get(fields);
  };
  const hasBudget = [...Object.values(settings.budgets), ...tools.map(([, { timeout }]) => ({ timeout }))]
    .flatMap((budget) => Object.values(budget ?? {}))
    .some((limit) => limit !== undefined);
  return {
    stopsRequests:
      halts.some(({ covers }) => !covers) ||
      (settings.mode === 'enforce' && (hasBudget || settings.rulesFor('input', '').length > 0)),
    stopsCalls: halts.length > 0 || settings.mode !== 'observe',
    stopsAnswers: settings.mode === 'enforce' && settings.rulesFor('output', '').length > 0,
    knowsTool: (name) => isNamed(name) || halts.some(({ covers }) => covers?.(name)),
    maskOf: everyMask.length > 0 ? maskOf : undefined,
  };
}
