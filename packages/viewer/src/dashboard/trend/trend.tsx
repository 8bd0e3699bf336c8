import './trend.css';
import type { ComponentChildren, JSX, TargetedKeyboardEvent } from 'preact';
import { useState } from 'preact/hooks';
import { formatCompact, formatInstant } from '../../i18n/format.ts';
import type { PeriodFigures } from '../../ui/api-types.ts';
import { useSize } from '../../ui/use-size.ts';
import { Legend } from '../legend.tsx';
import { metricText as m } from '../metric-strings.ts';
import type { Metric } from '../metrics.ts';
import { useReport } from '../report.ts';
import { t } from '../strings.ts';
import { axisTicks, durationUnit } from './axis.ts';
import { ChangeMarks } from './change-marks.tsx';
import { Line } from './line.tsx';
import { allowedMetric, type Drawn, type Reading, readingsOf } from './readings.ts';
import { Tip } from './tip.tsx';

interface TrendProps {
  metrics: Metric[];
  charted: Metric | undefined;
  /** More controls for the heading. */
  children: ComponentChildren;
}

const LABEL_PX = 76;
const KEY_STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };

const percent = (share: number): string => `${100 * share}%`;

/** The refusals stacked, or one headline figure, for each hour or day. It is laid out in percent, so it prints at any width. */
export function Trend({ metrics, charted, children }: TrendProps): JSX.Element {
  const report = useReport();
  const { series, interval, tz: timeZone } = report.data;
  const [plot, { width }] = useSize<HTMLDivElement>();
  const [active, setActive] = useState<number>();
  const refusals = metrics.filter(({ kind, key }) => kind === 'count' && !report.hides(key));
  const allowed = allowedMetric();
  const drawn: Drawn[] = charted ? [charted] : refusals.length > 0 ? refusals : [allowed];
  const listed = charted || report.hides('allow') ? drawn : [...refusals, allowed];
  const isLine = charted?.kind === 'rate' || charted?.kind === 'duration';
  const nowMs = Date.now();

  const heights = series.map((point) => drawn.reduce((sum, metric) => sum + (metric.value(point) ?? 0), 0));
  const tallest = Math.max(...heights);
  const isCount = !charted || charted.kind === 'count';
  const ticks = axisTicks(tallest, { whole: isCount, unit: charted?.kind === 'duration' ? durationUnit(tallest) : 1 });
  const top = ticks.at(-1) ?? 1;
  const labelEvery = Math.ceil(series.length / Math.max(2, Math.floor(width / LABEL_PX)));
  const hour = { hour: '2-digit', minute: '2-digit', timeZone } as const;
  const day = { month: 'short', day: 'numeric', timeZone } as const;

  const isUnfinished = (point: PeriodFigures): boolean => Date.parse(point.to) > nowMs;
  const titleOf = (point: PeriodFigures): string =>
    formatInstant(point.from, interval === 'hour' ? { ...day, ...hour } : { ...day, weekday: 'short' }) +
    (isUnfinished(point) ? ` · ${m.unfinished}` : '') +
    (report.isUnrecorded(point) ? ` · ${t.unrecorded}` : '');
  const labelOf = (point: PeriodFigures, index: number): string => {
    const isNewDay =
      report.day(point.from) !== report.day(series[index - labelEvery]?.from ?? point.from) || index === 0;
    return formatInstant(
      point.from,
      interval === 'day' ? day : isNewDay && series.length > 25 ? { ...day, ...hour } : hour,
    );
  };
  const read = (point: PeriodFigures): Reading[] => (report.isUnrecorded(point) ? [] : readingsOf(point, listed));

  function moveByKey(event: TargetedKeyboardEvent<HTMLButtonElement>, index: number): void {
    const step = KEY_STEPS[event.key];
    if (step === undefined) return;
    event.preventDefault();
    plot.current
      ?.querySelectorAll<HTMLElement>('.dash-column')
      [Math.max(0, Math.min(series.length - 1, index + step))]?.focus();
  }
  const shown = active === undefined ? undefined : series[active];

  return (
    <div class="dash-trend">
      <div class="dash-trend-heading">
        <div class="grow">
          <h2>{charted?.name ?? (refusals.length > 0 ? m.overTime : m.allowedOverTime)}</h2>
          <p class={charted ? 'muted small' : 'muted small no-print'}>
            {charted ? m.meaning[charted.key] : m.overTimeHint}
          </p>
        </div>
        {children}
        {charted ? (
          <button
            type="button"
            class="link no-print"
            onClick={() => report.setQuery({ chart: null }, { replace: true })}
          >
            {m.allVerdicts}
          </button>
        ) : (
          <Legend />
        )}
      </div>
      <div class="dash-chart" data-marked={report.data.changes.length > 0}>
        <div class="dash-ticks" aria-hidden="true">
          {ticks.toReversed().map((tick) => (
            <span key={tick}>{tick === 0 || isCount ? formatCompact(tick) : charted.format(tick)}</span>
          ))}
        </div>
        <div ref={plot} class="dash-plot" data-dense={series.length > 120} onPointerLeave={() => setActive(undefined)}>
          {ticks.map((tick) => (
            <i key={tick} class="dash-gridline" style={{ bottom: percent(tick / top) }} />
          ))}
          {isLine && (
            <Line
              finished={series.filter((point) => !isUnfinished(point)).length}
              shares={series.map((point) => (charted.value(point) === null ? null : (charted.value(point) ?? 0) / top))}
            />
          )}
          {series.map((point, index) => (
            <button
              key={point.from}
              type="button"
              class="dash-column"
              data-unrecorded={report.isUnrecorded(point)}
              data-unfinished={isUnfinished(point)}
              tabIndex={index === (shown ? active : 0) ? 0 : -1}
              aria-label={`${titleOf(point)}: ${read(point)
                .map(({ name, value }) => `${name} ${value}`)
                .join(', ')}`}
              onPointerEnter={() => setActive(index)}
              onFocus={() => setActive(index)}
              onBlur={() => setActive(undefined)}
              onKeyDown={(event) => moveByKey(event, index)}
              onClick={() => report.setQuery({ from: point.from, to: point.to, period: null, tz: timeZone })}
            >
              {!isLine && (
                <span class="dash-stack" style={{ height: percent((heights[index] ?? 0) / top) }}>
                  {drawn.map(
                    ({ name, tone, value }) =>
                      Boolean(value(point)) && (
                        <i
                          key={name}
                          data-tone={tone}
                          style={{ flexGrow: (value(point) ?? 0) / (heights[index] ?? 1) }}
                        />
                      ),
                  )}
                </span>
              )}
              {index % labelEvery === 0 && <span class="dash-column-label" data-label={labelOf(point, index)} />}
            </button>
          ))}
          <ChangeMarks widthPx={width} />
          {shown && <Tip title={titleOf(shown)} readings={read(shown)} column={active ?? 0} columns={series.length} />}
        </div>
      </div>
    </div>
  );
}
