import './response-times.css';
import type { JSX } from 'preact';
import { defineStrings } from '../i18n/define-strings.ts';
import { formatDuration, formatNumber } from '../i18n/format.ts';
import { words } from '../i18n/words.ts';
import { Card, Table } from '../ui/layout.tsx';
import { conditionOn, WORKERS, type Worker } from './drill-filter.ts';
import { Drill, FilterName } from './links.tsx';
import { NumberHeadings } from './number-headings.tsx';
import { useReport } from './report.ts';
import { t } from './strings.ts';
import { useFolded } from './use-folded.tsx';

const s = defineStrings({
  en: {
    title: 'Response time',
    hint: 'How long a request or a call took, without waiting for a person. Half took no longer than the median, and 19 in 20 no longer than the 95th percentile.',
    of: (name: string) => `${name} response time`,
    headings: ['Median', '95th', 'Measured'],
    unknown: 'Unknown',
    none: 'No call was recorded.',
  },
  zh: {
    title: '响应时间',
    hint: '一次请求或调用的用时，不含等待人工的时间。一半不超过中位数，95% 不超过 P95。',
    of: (name) => `${name}响应时间`,
    headings: ['中位数', 'P95', '测得次数'],
    unknown: '未知',
    none: '没有调用记录。',
  },
});

const SHOWN_ROWS = 6;

function Times({ worker }: { worker: Worker }): JSX.Element {
  const [rows, toggle] = useFolded(useReport().data.responseTimes[worker], SHOWN_ROWS);
  const title = s.of(words.field[worker]);
  if (rows.length === 0)
    return (
      <Card title={title}>
        <p class="dash-none">{s.none}</p>
      </Card>
    );
  return (
    <Card title={title} actions={toggle} flush>
      <Table label={title}>
        <thead>
          <tr>
            <th>{words.field[worker]}</th>
            <NumberHeadings names={s.headings} />
          </tr>
        </thead>
        <tbody>
          {rows.map(({ name, total, measured, medianMs, p95Ms }) => (
            <tr key={name}>
              <th scope="row">
                <FilterName label={WORKERS[worker]} value={name} />
              </th>
              {[medianMs, p95Ms].map((ms, column) => (
                <td key={column} class={ms === null ? 'number muted' : 'number'}>
                  {ms === null ? s.unknown : formatDuration(ms)}
                </td>
              ))}
              <td class="number muted">
                <Drill to={conditionOn(WORKERS[worker], name)}>
                  {measured === total ? formatNumber(total) : t.of(measured, total)}
                </Drill>
              </td>
            </tr>
          ))}
        </tbody>
      </Table>
    </Card>
  );
}

export function ResponseTimes(): JSX.Element {
  return (
    <div class="dash-section dash-times">
      <div class="dash-section-heading">
        <h2>{s.title}</h2>
        <p class="muted grow">{s.hint}</p>
      </div>
      <div class="dash-grid">
        {(['agent', 'model', 'tool'] as const).map((worker) => (
          <Times key={worker} worker={worker} />
        ))}
      </div>
    </div>
  );
}
