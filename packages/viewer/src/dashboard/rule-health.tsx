import './rule-health.css';
import { NO_VALUE } from '@navlog/collector/dimensions';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { formatNumber } from '../i18n/format.ts';
import { words } from '../i18n/words.ts';
import { Card, Table } from '../ui/layout.tsx';
import { WrongBlocks } from './feedback/wrong-blocks.tsx';
import { Drill, FilterName } from './links.tsx';
import { REFUSALS } from './metrics.ts';
import { NumberHeadings } from './number-headings.tsx';
import { useReport } from './report.ts';
import { Rule } from './rule-row.tsx';
import { t } from './strings.ts';
import { useFolded } from './use-folded.tsx';

export function RuleHealth(): JSX.Element | null {
  const report = useReport();
  const { rules, unnamedRule, allowingRules, insights, stakeCurrencies } = report.data;
  const [shown, toggle] = useFolded(rules, 10, ({ name }) => insights.some(({ rule }) => rule === name));
  const [wrongRule, setWrongRule] = useState<string>();
  const rows = unnamedRule ? [...shown, unnamedRule] : shown;
  const hasStakes = stakeCurrencies.length > 0;
  if (rows.length + allowingRules.length === 0) return null;
  return (
    <Card title={t.rules} description={hasStakes ? t.byStake + t.rulesHint : t.rulesHint} flush>
      {rows.length > 0 && (
        <div class="dash-rules">
          <Table label={t.rules}>
            <thead>
              <tr>
                <th>{words.field.rule}</th>
                <th class="dash-rule-trend">{t.trend}</th>
                <NumberHeadings
                  names={[
                    ...REFUSALS.map((outcome) => words.outcome[outcome]),
                    ...(hasStakes ? [t.atStake] : []),
                    t.approved,
                    t.markedWrong,
                    t.lastFired,
                    t.sessionsColumn,
                  ]}
                />
              </tr>
            </thead>
            <tbody>
              {rows.map((rule) => (
                <Rule key={rule.name} rule={rule} onShowWrong={() => setWrongRule(rule.name ?? NO_VALUE)} />
              ))}
            </tbody>
          </Table>
        </div>
      )}
      {toggle && <div class="dash-table-foot">{toggle}</div>}
      {allowingRules.length > 0 && (
        <div class="dash-table-foot">
          <span class="muted">{t.allowedBy}</span>
          {allowingRules.map(({ name, allow }) => (
            <span key={name} class="dash-allowing">
              <i class="dash-swatch" data-tone="allow" />
              <FilterName label="rule" value={name} />
              <Drill to={{ rule: name, outcome: 'allow' }}>{formatNumber(allow)}</Drill>
            </span>
          ))}
        </div>
      )}
      {!hasStakes && !report.isFiltered && rows.length > 0 && (
        <p class="dash-table-foot muted no-print">
          <span>
            {t.stakeHint} <code>{'value: { amount: args.amount, currency: CNY }'}</code>
          </span>
        </p>
      )}
      {wrongRule !== undefined && <WrongBlocks rule={wrongRule} onClose={() => setWrongRule(undefined)} />}
    </Card>
  );
}
