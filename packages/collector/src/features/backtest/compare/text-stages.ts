import type { Policy } from '@navlog/sdk/policy';
import type { TextStage } from '../traffic/recorded-checks.ts';

export function textStagesOf(policies: Policy[], environment: string | null): TextStage[] {
  return (['input', 'output'] as const).filter((stage) =>
    policies.some((policy) => policy.settings(environment).rulesFor(stage, '').length > 0),
  );
}

export function judgesText(policies: Policy[]): boolean {
  const environments = [null, ...policies.flatMap(({ data }) => Object.keys(data.environments ?? {}))];
  return environments.some((name) => textStagesOf(policies, name).length > 0);
}
