import { nameTest } from '../policy/name-test.ts';
import type { LoadedGate, Permit } from '../record/gate/gate.ts';
import { maskFields } from './mask-fields.ts';
import type { Setup } from './setup.ts';

type Outline = Pick<LoadedGate, 'stopsCalls' | 'stopsRequests' | 'stopsAnswers' | 'knowsTool' | 'maskOf'>;

/** What can be said of a policy before any call is judged. */
export function outlinePolicy({ policy, settings }: Setup): Outline {
  const tools = Object.entries(policy.data.tools ?? {});
  const named = [
    ...tools.map(([name]) => name),
    ...[...settings.rules, ...settings.limits].flatMap(({ tool }) => tool ?? []).filter((name) => name !== '*'),
    ...Object.values(policy.data.roles ?? {}).flatMap((role) => role.denied_tools ?? []),
  ];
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
    stopsRequests: settings.mode === 'enforce' && (hasBudget || settings.rulesFor('input', '').length > 0),
    stopsCalls: settings.mode !== 'observe',
    stopsAnswers: settings.mode === 'enforce' && settings.rulesFor('output', '').length > 0,
    knowsTool: nameTest(named),
    maskOf: everyMask.length > 0 ? maskOf : undefined,
  };
}
