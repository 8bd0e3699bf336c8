import type { JSX } from 'preact';
import { defineStrings } from '../i18n/define-strings.ts';
import { formatNumber } from '../i18n/format.ts';
import { words } from '../i18n/words.ts';
import { Card, Table } from '../ui/layout.tsx';
import { type Conditions, conditionOn } from './drill-filter.ts';
import { Drill, FilterName, SessionsLink } from './links.tsx';
import { metricText as m } from './metric-strings.ts';
import { formatSpent } from './metrics.ts';
import { NumberHeadings } from './number-headings.tsx';
import { formatShare, rateOf, useReport } from './report.ts';
import { t } from './strings.ts';
import { useFolded } from './use-folded.tsx';

const s = defineStrings({ en: { title: 'Task types' }, zh: { title: '任务类型' } });

const RATES = [
  { key: 'completion', tone: 'allow', drill: { status: 'completed' } },
  { key: 'interceptedTurns', tone: 'verdict', drill: { outcome: 'intercepted' } },
] as const;

export function TaskTypes(): JSX.Element {
  const [rows, toggle] = useFolded(useReport().data.taskTypes, 10);
  return (
    <Card title={s.title} actions={toggle} flush>
      <Table label={s.title}>
        <thead>
          <tr>
            <th>{words.field.taskType}</th>
            <NumberHeadings
              names={[
                t.requests,
                m.name.completion,
                m.name.interceptedTurns,
                m.name.cost,
                t.perRequest,
                t.sessionsColumn,
              ]}
            />
          </tr>
        </thead>
        <tbody>
          {rows.map(({ name, turns, rates, cost, unpricedCalls, sessions }) => {
            const within = (drill: Conditions): Conditions => ({ ...conditionOn('taskType', name), ...drill });
            return (
              <tr key={name}>
                <th scope="row">
                  <div class="dash-rule">
                    <FilterName label="taskType" value={name} />
                  </div>
                </th>
                <td class="number">
                  {rates.interceptedTurns.whole > turns
                    ? t.of(turns, rates.interceptedTurns.whole)
                    : formatNumber(turns)}
                </td>
                {RATES.map(({ key, tone, drill }) => (
                  <td
                    key={key}
                    class="number"
                    title={rates[key].whole > 0 ? t.of(rates[key].part, rates[key].whole) : undefined}
                  >
                    <span class="dash-bar dash-meter">
                      {rates[key].part > 0 && (
                        <i data-tone={tone} style={{ width: `${100 * (rateOf(rates[key]) ?? 0)}%` }} />
                      )}
                    </span>
                    <span class="dash-share">
                      <Drill to={rates[key].part > 0 ? within(drill) : null}>{formatShare(rates[key])}</Drill>
                    </span>
                  </td>
                ))}
                <td class="number">
                  {formatSpent(cost)}
                  {unpricedCalls > 0 && <span class="muted small"> + {t.partlyUnpriced(unpricedCalls)}</span>}
                </td>
                <td class="number muted">{formatSpent(cost, turns)}</td>
                <td class="number">
                  <SessionsLink to={within({})} count={sessions} />
                </td>
              </tr>
            );
          })}
        </tbody>
      </Table>
    </Card>
  );
}
