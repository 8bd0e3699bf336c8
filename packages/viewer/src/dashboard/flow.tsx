import './flow.css';
import type { JSX } from 'preact';
import { formatNumber } from '../i18n/format.ts';
import { words } from '../i18n/words.ts';
import { Card } from '../ui/layout.tsx';
import { APPROVAL_LOOKS, type Tone } from '../ui/looks.ts';
import type { Conditions } from './drill-filter.ts';
import { Drill, SessionsLink } from './links.tsx';
import { formatShare, useReport } from './report.ts';
import { t } from './strings.ts';

interface Branch {
  name: string;
  tone: Tone;
  count: number;
  conditions: Conditions;
  sessions: number;
}

interface Extent {
  top: number;
  height: number;
}

/** Heights are pixels, and horizontal places are percent. */
const HEIGHT = 290;
const ROW = 42;
const X = { checks: 0, verdicts: 23, bend: 57, approvals: 71 };
const TRUNK = { verdicts: 150, approvals: 56 };

/** Stacks branches at `scale` pixels a check, each with room for its label. */
function spread(branches: Branch[], scale: number): { extents: Extent[]; height: number } {
  let height = 0;
  const extents = branches.map(({ count }) => {
    const bar = Math.max(2, count * scale);
    const room = Math.max(ROW, bar + 10);
    height += room;
    return { top: height - (room + bar) / 2, height: bar };
  });
  return { extents, height };
}

/** Ribbons from the slices of one bar to the bars of its branches. */
function Fan(props: {
  branches: Branch[];
  source: Extent;
  targets: Extent[];
  x: [start: number, bend: number, end: number];
}): JSX.Element {
  const {
    branches,
    source,
    targets,
    x: [start, bend, end],
  } = props;
  const total = branches.reduce((sum, { count }) => sum + count, 0);
  const middle = (bend + end) / 2;
  let y = source.top;
  return (
    <>
      {branches.map(({ name, tone, count }, index) => {
        const { top, height } = targets[index] as Extent;
        const [upper, lower] = [y, y + (source.height * count) / total];
        y = lower;
        const over = `M${start},${upper}H${bend}C${middle},${upper} ${middle},${top} ${end},${top}`;
        const back = `v${height}C${middle},${top + height} ${middle},${lower} ${bend},${lower}H${start}Z`;
        return <path key={name} data-tone={tone} d={over + back} />;
      })}
    </>
  );
}

function Nodes({
  branches,
  extents,
  left,
  right,
  whole,
}: {
  branches: Branch[];
  extents: Extent[];
  left: number;
  right: number;
  whole: number;
}): JSX.Element {
  const report = useReport();
  return (
    <>
      {branches.map(({ name, tone, count, conditions, sessions }, index) => {
        const { top, height } = extents[index] as Extent;
        return (
          <li
            key={name}
            data-tone={tone}
            style={{ top: `${top}px`, height: `${height}px`, left: `${left}%`, width: `${right - left}%` }}
          >
            <div>
              <button
                type="button"
                class="dash-name"
                title={t.filterBy(name)}
                onClick={() => report.toggle(conditions)}
              >
                {name} <strong class="number">{formatNumber(count)}</strong>
              </button>
              <span class="dash-flow-share">
                <span>
                  {whole > 0 &&
                    conditions.approval !== 'pending' &&
                    conditions.approval !== 'unknown' &&
                    formatShare({ part: count, whole })}
                </span>
                <SessionsLink to={conditions} count={sessions} />
              </span>
            </div>
          </li>
        );
      })}
    </>
  );
}

/** From checks to verdicts, and from those sent to a person to what the person decided. */
export function Flow(): JSX.Element {
  const { current, sessions, outOf } = useReport().data;
  const verdicts = (['allow', 'would_block', 'deny', 'escalate'] as const)
    .map(
      (outcome): Branch => ({
        name: words.outcome[outcome],
        tone: outcome,
        count: current.verdicts[outcome],
        conditions: { outcome },
        sessions: sessions[outcome],
      }),
    )
    .filter(({ count }) => count > 0);
  const decisions = (['approved', 'rejected', 'expired', 'unknown', 'pending'] as const)
    .map(
      (approval): Branch => ({
        name: words.approval[approval],
        tone: APPROVAL_LOOKS[approval].tone,
        count: current.approvals[approval],
        conditions: { outcome: 'escalate', approval },
        sessions: sessions[approval],
      }),
    )
    .filter(({ count }) => count > 0);

  const middle = spread(verdicts, TRUNK.verdicts / current.checks);
  const lowered = (extents: Extent[], by: number): Extent[] =>
    extents.map(({ top, height }) => ({ top: top + by, height }));
  const verdictBars = lowered(middle.extents, (HEIGHT - middle.height) / 2);
  const held = verdictBars.at(-1) ?? { top: 0, height: 0 };
  const last = spread(decisions, Math.max(TRUNK.approvals, held.height) / current.verdicts.escalate);
  const decisionBars = lowered(
    last.extents,
    Math.max(0, Math.min(HEIGHT - last.height, held.top + (held.height - last.height) / 2)),
  );
  const trunk = { top: (HEIGHT - TRUNK.verdicts) / 2, height: TRUNK.verdicts };

  return (
    <Card title={t.flow} description={outOf ? t.flowOutOf(outOf.checks) : t.flowHint}>
      {current.checks === 0 ? (
        <p class="dash-none">{outOf ? t.noChecksMet : t.noChecks}</p>
      ) : (
        <div class="dash-flow" style={{ height: `${HEIGHT}px` }}>
          <svg viewBox={`0 0 100 ${HEIGHT}`} preserveAspectRatio="none" aria-hidden="true">
            <Fan branches={verdicts} source={trunk} targets={verdictBars} x={[X.checks, X.checks + 2, X.verdicts]} />
            <Fan branches={decisions} source={held} targets={decisionBars} x={[X.verdicts, X.bend, X.approvals]} />
          </svg>
          <ul>
            <li
              data-tone="verdict"
              style={{ top: `${trunk.top}px`, height: `${trunk.height}px`, width: `${X.verdicts}%` }}
            >
              <div>
                {t.checks}
                <strong class="number">
                  <Drill to={{ outcome: 'checked' }} sessions={sessions.checked}>
                    {formatNumber(current.checks)}
                  </Drill>
                </strong>
              </div>
            </li>
            <Nodes
              branches={verdicts}
              extents={verdictBars}
              left={X.verdicts}
              right={X.approvals}
              whole={(outOf ?? current).checks}
            />
            <Nodes
              branches={decisions}
              extents={decisionBars}
              left={X.approvals}
              right={100}
              whole={current.rates.approval.whole}
            />
          </ul>
        </div>
      )}
    </Card>
  );
}
