import { RANKED } from '@navlog/collector/dimensions';
import type { JSX } from 'preact';
import { words } from '../i18n/words.ts';
import { maySee } from '../shell/me.ts';
import { Card } from '../ui/layout.tsx';
import { Segmented } from '../ui/tabs.tsx';
import { repeats } from '../ui/turn-filter.ts';
import { useQuery } from '../ui/use-query.ts';
import { Flow } from './flow.tsx';
import { Headline } from './headline.tsx';
import { Insights } from './insights.tsx';
import { Legend } from './legend.tsx';
import { metricText as m } from './metric-strings.ts';
import { currenciesOf, MAX_CURRENCIES, metricsOf } from './metrics.ts';
import { CostList, RankedList } from './ranked-list.tsx';
import { useReport } from './report.ts';
import { ResponseTimes } from './response-times.tsx';
import { RuleHealth } from './rule-health.tsx';
import { t } from './strings.ts';
import { Summary } from './summary.tsx';
import { TaskTypes } from './task-types.tsx';
import { Trend } from './trend/trend.tsx';

/** These lead, and any other follows in the table's order. Rules have a table of their own. */
const RANKED_LISTS = [...new Set(['category', 'tool', 'taskType', 'agent', 'risk', ...RANKED] as const)].filter(
  (key) => key !== 'rule',
);

export function ReportBody(): JSX.Element {
  const report = useReport();
  const { data } = report;
  const [query, setQuery] = useQuery();
  const currencies = currenciesOf(data.current).slice(0, MAX_CURRENCIES);
  const currency = currencies.find((code) => code === query.costIn) ?? currencies[0];
  const metrics = metricsOf(report, currency);
  const charted = metrics.find(({ key }) => key === query.chart && !report.hides(key));
  const rates = Object.entries(data.conversion?.rates ?? {}).map(
    ([from, rate]) => `1 ${from} = ${rate} ${data.conversion?.currency}`,
  );
  const { deny, escalate, would_block: wouldBlock } = data.current.verdicts;
  // Many use no tags, and an empty list would only puzzle them.
  const ranked = RANKED_LISTS.filter(
    (key) => maySee(key) && (!repeats(key) || data.breakdowns[key].some(({ name }) => name)),
  );

  return (
    <>
      <Summary />
      <Card flush>
        <Headline metrics={metrics} charted={charted} />
        <Trend metrics={metrics} charted={charted}>
          {charted?.kind === 'money' && currency && currencies.length > 1 && (
            <Segmented
              label={words.field.currency}
              options={currencies.map((value) => ({ value, label: value }))}
              value={currency}
              onChange={(costIn) => setQuery({ costIn }, { replace: true })}
            />
          )}
        </Trend>
      </Card>
      <div class="dash-pair">
        <Flow />
        <Insights />
      </div>
      <RuleHealth />

      {deny + escalate + wouldBlock > 0 && (
        <div class="dash-section">
          <div class="dash-section-heading">
            <h2>{t.breakdowns}</h2>
            <p class="muted grow">{t.breakdownsHint}</p>
            <Legend />
          </div>
          <div class="dash-grid">
            {ranked.map((label) => (
              <RankedList key={label} label={label} />
            ))}
          </div>
        </div>
      )}

      <div class="dash-section">
        <div class="dash-section-heading">
          <h2>{t.work}</h2>
          <p class="muted grow">
            {[rates.length > 0 && t.converted(rates.join(', ')), currencies.length > 1 && t.apart]
              .filter(Boolean)
              .join(' ')}
          </p>
        </div>
        <div class="dash-grid">
          {(['model', 'tool', 'agent'] as const).map((worker) => (
            <CostList key={worker} worker={worker} />
          ))}
        </div>
        <TaskTypes />
      </div>
      <ResponseTimes />

      <div class="dash-section">
        <div class="dash-section-heading">
          <h2>{t.glossary}</h2>
        </div>
        <dl class="dash-glossary">
          {[
            [t.requests, t.requestMeans],
            [t.checks, t.checkMeans],
            ...metrics.map(({ key, name }) => [name, m.meaning[key]]),
            ...(data.stakeCurrencies.length > 0 ? [[t.atStake, t.stakeMeans]] : []),
          ].map(([name, meaning]) => (
            <div key={name}>
              <dt>{name}</dt>
              <dd>{meaning}</dd>
            </div>
          ))}
        </dl>
      </div>
    </>
  );
}
