import type { JSX } from 'preact';
import type { Refusal } from './metrics.ts';
import { useReport } from './report.ts';

const SPARK_BARS = 30;

/** A rule's trend. It begins with the first recording, or every rule would seem to have sprung up. */
export function Spark({ trend, tone }: { trend: number[]; tone: Refusal }): JSX.Element {
  const report = useReport();
  const { series } = report.data;
  const recorded = trend.slice(series.filter((slot) => report.isUnrecorded(slot)).length);
  const per = Math.ceil(recorded.length / SPARK_BARS);
  const bars = Array.from({ length: Math.ceil(recorded.length / per) }, (_, bar) =>
    recorded.slice(bar * per, (bar + 1) * per).reduce((a, b) => a + b),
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
