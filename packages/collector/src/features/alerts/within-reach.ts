// A rule, an alert or a digest is shown only to someone who may read every turn that its figures are taken over.
import type { Host } from '../../host/host.ts';
import type { TurnFilter } from '../../model/filter.ts';
import { isWithin, type Reach } from '../../model/reach.ts';
import type { WithAlerts } from './config.ts';
import type { Rule } from './rules/config.ts';
import { countedFilter, sampleFilter, storedRules } from './rules/rule-filters.ts';
import type { AlertDetails, AlertRow } from './tables.ts';
import { summarizeRule } from './wording/summarize-rule.ts';

export const staysWithin = (reach: Reach, { agent, environment }: TurnFilter): boolean =>
  isWithin(reach, { agent: agent ?? null, environment: environment ?? null });

export const rulesWithin = (host: Host<WithAlerts>): Rule[] =>
  storedRules(host).filter((rule) =>
    [countedFilter(rule), sampleFilter(rule)].every((of) => staysWithin(host.reach, of)),
  );

/** Tests alerts as they were when they fired, since their rules may have changed or gone. */
export function alertsWithin(host: Host<WithAlerts>): (row: AlertRow) => boolean {
  const { reach, config } = host;
  if (!reach) return () => true;
  const rules = rulesWithin(host).map((rule) => summarizeRule(rule, config));
  return ({ details }) => {
    const { rule, reading }: AlertDetails = JSON.parse(details);
    // An alert does not keep what its rate was a share of, so its rule must still read the same.
    const isKnown = rules.some(({ id, condition }) => id === rule.id && condition.en === rule.condition.en);
    return staysWithin(reach, reading.filter) && (rule.type !== 'rate' || isKnown);
  };
}
