import type { Host } from '../../../host/host.ts';
import { byKey, DECLARED } from '../../../model/dimensions.ts';
import { instantsOf, type Period, type TurnFilter } from '../../../model/filter.ts';
import { storedFilter } from '../../../pipeline/redact/stored-filter.ts';
import type { WithAlerts } from '../config.ts';
import type { Rule } from './config.ts';

/** The config's rules with their filters redacted, which is how turns are found and how alerts are stored and sent. */
export function storedRules({ config, redactor }: Pick<Host<WithAlerts>, 'config' | 'redactor'>): Rule[] {
  return config.alerts.rules.map((rule) => ({
    ...rule,
    where: storedFilter(rule.where, redactor),
    ...(rule.type === 'rate' && rule.of && { of: storedFilter(rule.of, redactor) }),
  }));
}

/** The turns that a rule counts. */
export function countedFilter(rule: Rule): TurnFilter {
  if (rule.type !== 'rate' || !rule.of) return rule.where;
  const tag = [...new Set([...(rule.of.tag ?? []), ...(rule.where.tag ?? [])])];
  const spellings = [rule.of, rule.where].flatMap((filter: TurnFilter) => filter.spellings ?? []);
  return { ...rule.of, ...rule.where, ...(tag.length > 0 && { tag }), ...(spellings.length > 0 && { spellings }) };
}

/** The turns among which it counts them. Unless the rule says, those with the same labels, tags and model. */
export function sampleFilter(rule: Rule): TurnFilter {
  const where: TurnFilter = rule.where;
  const kept = byKey([...DECLARED, 'model', 'spellings'], (key) => where[key]) as TurnFilter;
  return (rule.type === 'rate' && rule.of) || kept;
}

export const during = (filter: TurnFilter, period: Period): TurnFilter => ({ ...filter, ...instantsOf(period) });
