import type { JSX } from 'preact';
import { formatDateTime, formatNumber, formatRelative } from '../i18n/format.ts';
import { words } from '../i18n/words.ts';
import { can } from '../shell/me.ts';
import type { Dashboard, RuleRow } from '../ui/api-types.ts';
import { Badge } from '../ui/badge.tsx';
import { conditionOn } from './drill-filter.ts';
import { wordInsight } from './insights.tsx';
import { Drill, FilterName } from './links.tsx';
import { REFUSALS } from './metrics.ts';
import { RowSessions } from './ranked-list.tsx';
import { actionsIn, formatShare, useReport } from './report.ts';
import { Spark } from './spark.tsx';
import { t } from './strings.ts';

type AnyRule = RuleRow | NonNullable<Dashboard['unnamedRule']>;

const NONE = <span class="muted">–</span>;

/** What was at stake in a rule's interceptions and, after a +, in its would-blocks. */
function Stake({ rule: { atStake, deny, escalate } }: { rule: AnyRule }): JSX.Element {
  const report = useReport();
  const { intercepted, would_block: onTrial } = atStake;
  const actions = actionsIn(deny + escalate, intercepted);
  return (
    <td class="number dash-stake">
      {intercepted.actions + onTrial.actions === 0 && NONE}
      {intercepted.actions > 0 && intercepted.actions < actions && (
        <>
          <span class="muted small">{t.of(intercepted.actions, actions)}</span>{' '}
        </>
      )}
      {intercepted.actions > 0 && (
        <strong title={t.valued(intercepted.actions)}>{report.stake(intercepted.amounts)}</strong>
      )}
      {onTrial.actions > 0 && (
        <span
          class="toned small"
          data-tone="would_block"
          title={`${words.outcome.would_block}: ${t.valued(onTrial.actions)}`}
        >
          {' '}
          +{report.stake(onTrial.amounts)}
        </span>
      )}
    </td>
  );
}

function Counts({ row }: { row: AnyRule }): JSX.Element {
  return (
    <>
      {REFUSALS.map((outcome) => (
        <td key={outcome} class="number">
          {row[outcome] === 0 ? (
            NONE
          ) : (
            <Drill to={{ ...conditionOn('rule', row.name), outcome }} sessions={row.sessions[outcome]}>
              {formatNumber(row[outcome])}
            </Drill>
          )}
        </td>
      ))}
    </>
  );
}

export function Rule({ rule, onShowWrong }: { rule: AnyRule; onShowWrong: () => void }): JSX.Element {
  const report = useReport();
  const { name, approvals, markedWrong, deny } = rule;
  const flags = report.data.insights
    .filter((insight) => name !== null && insight.rule === name)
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
      <td class="dash-rule-trend">
        <Spark trend={rule.trend} tone={REFUSALS.reduce((a, b) => (rule[b] > rule[a] ? b : a))} />
      </td>
      <Counts row={rule} />
      {report.data.stakeCurrencies.length > 0 && <Stake rule={rule} />}
      <td class="number">
        {approved.whole === 0 || report.hides('approval') ? (
          NONE
        ) : (
          <>
            <span class="muted small">{t.of(approved.part, approved.whole)}</span>{' '}
            <span class="dash-share">
              <Drill
                to={
                  approved.part > 0 ? { ...conditionOn('rule', name), outcome: 'escalate', approval: 'approved' } : null
                }
              >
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
