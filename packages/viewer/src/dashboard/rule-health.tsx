import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { formatDateTime, formatNumber, formatRelative } from '../i18n/format.ts';
import { words } from '../i18n/words.ts';
import { can } from '../shell/me.ts';
import type { RankedRow, RuleRow } from '../ui/api-types.ts';
import { Badge } from '../ui/badge.tsx';
import { Card, Table } from '../ui/layout.tsx';
import { WrongBlocks } from './feedback/wrong-blocks.tsx';
import { wordInsight } from './insights.tsx';
import { Drill, FilterName } from './links.tsx';
import { REFUSALS, type Refusal } from './metrics.ts';
import { RowSessions } from './ranked-list.tsx';
import { formatShare, useReport } from './report.ts';
import { t } from './strings.ts';
import { useFolded } from './use-folded.tsx';

const SPARK_BARS = 30;
const NONE = <span class="muted">–</span>;

function Spark({ trend, tone }: { trend: number[]; tone: Refusal }): JSX.Element {
  const per = Math.ceil(trend.length / SPARK_BARS);
  const bars = Array.from({ length: Math.ceil(trend.length / per) }, (_, bar) =>
    trend.slice(bar * per, (bar + 1) * per).reduce((a, b) => a + b),
  );
  const tallest = Math.max(1, ...bars);
  return (
    <span class="dash-spark" data-tone={tone} role="img" aria-label={bars.join(', ')}>
      {bars.map((count, index) => (
        <i key={index} data-empty={count === 0} style={{ height: `${(100 * count) / tallest}%` }} />
      ))}
    </span>
  );
}

function Counts({ row }: { row: RankedRow }): JSX.Element {
  return (
    <>
      {REFUSALS.map((outcome) => (
        <td key={outcome} class="number">
          {row[outcome] === 0 ? (
            NONE
          ) : (
            <Drill to={row.name ? { rule: row.name, outcome } : null} sessions={row.sessions[outcome]}>
              {formatNumber(row[outcome])}
            </Drill>
          )}
        </td>
      ))}
    </>
  );
}

function Rule({ rule, onShowWrong }: { rule: RuleRow; onShowWrong: () => void }): JSX.Element {
  const report = useReport();
  const { name, approvals, markedWrong, deny } = rule;
  const flags = report.data.insights
    .filter((insight) => insight.rule === name)
    .map((insight) => wordInsight(insight, report));
  const approved = { part: approvals.approved, whole: rule.escalate - approvals.pending - approvals.unknown };
  const wrong = formatShare({ part: markedWrong, whole: deny });
  return (
    <tr data-rule={name}>
      <th scope="row">
        <div class="dash-rule">
          <FilterName label="rule" value={name} />
          {[...new Map(flags.map((flag) => [flag.flag, flag])).values()].map(({ flag, tone, icon, why }) => (
            <Badge key={flag} tone={tone} icon={icon} title={why}>
              {flag}
            </Badge>
          ))}
        </div>
      </th>
      <td>
        <Spark trend={rule.trend} tone={REFUSALS.reduce((a, b) => (rule[b] > rule[a] ? b : a))} />
      </td>
      <Counts row={rule} />
      <td class="number">
        {approved.whole === 0 ? (
          NONE
        ) : (
          <>
            <span class="muted small">{t.of(approved.part, approved.whole)}</span>{' '}
            <span class="dash-share">
              <Drill to={approved.part > 0 ? { rule: name, outcome: 'escalate', approval: 'approved' } : null}>
                {formatShare(approved)}
              </Drill>
            </span>
          </>
        )}
      </td>
      <td class="number">
        {markedWrong === 0 ? (
          NONE
        ) : (
          <>
            <span class="muted small">{t.of(markedWrong, deny)}</span>{' '}
            <span class="dash-share">
              {can('view') ? (
                <button type="button" class="dash-drill" aria-haspopup="dialog" onClick={onShowWrong}>
                  {wrong}
                </button>
              ) : (
                wrong
              )}
            </span>
          </>
        )}
      </td>
      <td class="number muted" title={formatDateTime(rule.lastFiredAt, report.data.tz)}>
        <span class="no-print">{formatRelative(rule.lastFiredAt)}</span>
        <span class="dash-print-only">{formatDateTime(rule.lastFiredAt, report.data.tz)}</span>
      </td>
      <td class="number">
        <RowSessions label="rule" row={rule} />
      </td>
    </tr>
  );
}

export function RuleHealth(): JSX.Element | null {
  const { rules, breakdowns, allowingRules, insights } = useReport().data;
  const [shown, toggle] = useFolded(rules, 10, ({ name }) => insights.some(({ rule }) => rule === name));
  const [wrongRule, setWrongRule] = useState<string>();
  const unnamed = breakdowns.rule.find(({ name }) => name === null);
  if (rules.length + allowingRules.length === 0 && !unnamed) return null;
  return (
    <Card title={t.rules} description={t.rulesHint} flush>
      {(rules.length > 0 || unnamed) && (
        <Table label={t.rules}>
          <thead>
            <tr>
              <th>{words.field.rule}</th>
              <th>{t.trend}</th>
              {[
                ...REFUSALS.map((outcome) => words.outcome[outcome]),
                t.approved,
                t.markedWrong,
                t.lastFired,
                t.sessionsColumn,
              ].map((heading) => (
                <th key={heading} class="number">
                  {heading}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {shown.map((rule) => (
              <Rule key={rule.name} rule={rule} onShowWrong={() => setWrongRule(rule.name)} />
            ))}
            {unnamed && (
              <tr>
                <th scope="row" colSpan={2}>
                  <FilterName label="rule" value={null} />
                </th>
                <Counts row={unnamed} />
                <td colSpan={4} />
              </tr>
            )}
          </tbody>
        </Table>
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
      {wrongRule !== undefined && <WrongBlocks rule={wrongRule} onClose={() => setWrongRule(undefined)} />}
    </Card>
  );
}
