import type { Language } from '../../../model/wording.ts';
import { nameInBoth } from '../../dashboard/display-names.ts';
import type { RuleSummary } from '../api.ts';
import type { WithAlerts } from '../config.ts';
import { channelsFor } from '../config.ts';
import type { Rule } from '../rules/config.ts';
import { countedFilter } from '../rules/rule-filters.ts';
import { describeFilter } from './describe-filter.ts';
import { inBoth, PHRASES } from './phrases.ts';

function describeCondition(rule: Rule, language: Language): string {
  const say = PHRASES[language];
  switch (rule.type) {
    case 'count':
      return say.count(rule.at_least, rule.window);
    case 'rate':
      return say.rate(rule.at_least, rule.min_sample, rule.window);
    case 'spike':
      return say.spike(rule.factor, rule.at_least, rule.window);
    case 'any':
      return say.any;
    case 'budget':
      return say.budget(rule.daily, rule.tz);
    case 'silence':
      return say.silence(rule.window);
  }
}

/** A rule in words, for messages and the viewer alike. */
export function summarizeRule(rule: Rule, config: WithAlerts): RuleSummary {
  const { id, type, name = id } = rule;
  return {
    id,
    name: nameInBoth(name, id),
    type,
    condition: inBoth((say, language) => {
      const condition = describeCondition(rule, language);
      const parts = describeFilter(countedFilter(rule), config.dashboard, language);
      return parts.length > 0 ? say.filtered(condition, parts) : condition;
    }),
    channels: channelsFor(config.alerts, rule.channels),
  };
}
