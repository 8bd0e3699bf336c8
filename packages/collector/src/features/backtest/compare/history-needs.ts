import type { Facts, Limit, Policy, Rule } from '@navlog/sdk/policy';

export const everyLimit = (policy: Policy): Limit[] =>
  [null, ...Object.keys(policy.data.environments ?? {})].flatMap((name) => policy.settings(name).limits);

/** Whether what a policy says of a call can depend on other calls. */
export const remembers = (policy: Policy): boolean =>
  Object.values(policy.readsHistory).includes(true) || everyLimit(policy).length > 0;

export const readsCalls = ({ condition }: Rule | Limit): boolean => condition?.history.has('calls') === true;

export const readsOrigins = ({ condition }: Rule | Limit): boolean =>
  condition !== undefined && (condition.history.has('origin') || condition.history.has('untrusted'));

/** The rules and limits for a check whose conditions read the history. */
export function historyClauses(policy: Policy, { stage, tool = '', context }: Facts): (Rule | Limit)[] {
  const { rulesFor, limits } = policy.settings(context.environment);
  const clauses = [...rulesFor(stage, tool), ...limits.filter(({ covers }) => stage === 'tool' && covers(tool))];
  return clauses.filter(({ condition }) => condition?.history.size);
}
