import './headline.css';
import { ArrowDown, ArrowUp } from 'lucide-preact';
import type { JSX } from 'preact';
import { formatNumber, formatPercent } from '../i18n/format.ts';
import { OUTCOME_LOOKS } from '../ui/looks.ts';
import { SessionsLink } from './links.tsx';
import { metricText as m } from './metric-strings.ts';
import type { Metric, Refusal } from './metrics.ts';
import { useReport } from './report.ts';

/** Rates move in percentage points, and other figures in percent. */
function Movement({ metric }: { metric: Metric }): JSX.Element | null {
  const { current, previous, comparison } = useReport().data;
  const [now, before] = [metric.value(current), metric.value(previous)];
  const isRate = metric.kind === 'rate';
  if (!comparison.isFair || now === null || before === null || (before === 0 && !isRate)) return null;
  const change = isRate ? now - before : now / before - 1;
  const size = Math.abs(change);
  if (size < 0.0005)
    return (
      <span class="dash-movement" data-tone="neutral">
        {m.direction.flat}
      </span>
    );
  const Arrow = change > 0 ? ArrowUp : ArrowDown;
  const isBetter = change > 0 === (metric.better === 'higher');
  return (
    <span
      class="dash-movement"
      data-tone={metric.better ? (isBetter ? 'allow' : 'deny') : 'neutral'}
      title={m.was(metric.format(before))}
    >
      <Arrow />
      <span class="visually-hidden">{m.direction[change > 0 ? 'up' : 'down']} </span>
      {isRate
        ? m.points(formatNumber(100 * size, { maximumFractionDigits: 1 }))
        : formatPercent(size < 0.1 ? size : Math.round(100 * size) / 100)}
    </span>
  );
}

function Tile({ metric, isCharted }: { metric: Metric; isCharted: boolean }): JSX.Element {
  const report = useReport();
  const value = metric.value(report.data.current);
  const Icon = metric.kind === 'count' ? OUTCOME_LOOKS[metric.key as Refusal].icon : undefined;
  if (report.hides(metric.key))
    return (
      <li class="dash-tile muted" data-metric={metric.key}>
        {metric.name}
        <div class="dash-tile-figure">
          <strong>–</strong>
        </div>
        <div class="dash-tile-basis">{m.hidden}</div>
      </li>
    );
  return (
    <li class="dash-tile" data-tone={metric.tone} data-metric={metric.key}>
      <button
        type="button"
        title={m.meaning[metric.key]}
        aria-pressed={isCharted}
        onClick={() => report.setQuery({ chart: isCharted ? null : metric.key }, { replace: true })}
      >
        {Icon && <Icon />}
        {metric.name}
      </button>
      <div class="dash-tile-figure">
        <strong>{value === null ? '–' : metric.format(value)}</strong>
        <Movement metric={metric} />
      </div>
      {metric.addends?.map((addend) => (
        <div key={addend.name} class="dash-tile-figure dash-tile-addend">
          <span>+ {addend.format(addend.value(report.data.current) ?? 0)}</span>
          <Movement metric={{ ...metric, ...addend }} />
        </div>
      ))}
      {metric.stake && <span class="dash-tile-stake">{metric.stake}</span>}
      <div class="dash-tile-basis">
        <span>{metric.basis}</span>
        <SessionsLink to={metric.drill} count={metric.sessions} />
      </div>
    </li>
  );
}

export function Headline({ metrics, charted }: { metrics: Metric[]; charted: Metric | undefined }): JSX.Element {
  return (
    <ul class="dash-tiles" aria-label={m.headline}>
      {metrics.map((metric) => (
        <Tile key={metric.key} metric={metric} isCharted={metric === charted} />
      ))}
    </ul>
  );
}
