import type { ComponentChildren, JSX } from 'preact';
import { Drill } from './links.tsx';
import type { Refusal } from './metrics.ts';
import { actionsIn, formatShare, type Report, useReport } from './report.ts';
import { summaryText as s } from './summary-strings.ts';

/** A rate within this share of the earlier one is called the same. */
const SAME_WITHIN = 0.05;

/** "blocked 51 actions worth ¥18,400" is said only where each of them had a value. */
function withStake(report: Report, outcome: Refusal, plain: (count: number) => string): string {
  const tries = report.data.current.verdicts[outcome];
  const valued = report.data.atStake[outcome];
  if (valued.actions === 0) return plain(tries);
  const [actions, money] = [actionsIn(tries, valued), report.stake(valued.amounts)];
  const isEach = valued.actions === actions;
  const asides = [!isEach && s.someWorth(valued.actions, money), actions < tries && s.tries(tries)].filter(
    (aside) => aside !== false,
  );
  return (isEach ? s.worth[outcome](actions, money) : plain(actions)) + (asides.length > 0 ? s.aside(asides) : '');
}

function trend({ data: { current, previous, comparison, outOf } }: Report): string {
  const now = current.rates.interceptedTurns;
  const before = comparison.isFair ? previous.rates.interceptedTurns : { part: 0, whole: 0 };
  if (now.part + before.part === 0) return '';
  const share = outOf ? s.shareOf(formatShare(now), now.whole) : s.share(formatShare(now));
  if (before.whole === 0) return share + s.end;
  const ratio = now.part / now.whole / (before.part / before.whole);
  return share + (Math.abs(ratio - 1) <= SAME_WITHIN ? s.same : (ratio > 1 ? s.more : s.fewer)(formatShare(before)));
}

/** The period in plain words. Under a filter on checks, it says nothing of the other checks. */
export function Summary(): JSX.Element {
  const report = useReport();
  const { current, comparison, outOf, sessions, breakdowns } = report.data;
  const { deny, escalate, would_block: wouldBlock } = current.verdicts;

  const phrase = (outcome: Refusal, plain: (count: number) => string): ComponentChildren => (
    <strong class="toned" data-tone={outcome}>
      <Drill to={{ outcome }} sessions={sessions[outcome]}>
        {withStake(report, outcome, plain)}
      </Drill>
    </strong>
  );
  function lead(): ComponentChildren {
    const opening = outOf ? s.counting : s.handled(current.turns, report.isFiltered);
    if (deny > 0) return [opening, s.stopped(phrase('deny', s.deny), escalate > 0 && phrase('escalate', s.escalate))];
    if (escalate > 0) return [opening, s.stopped(phrase('escalate', s.escalateAlone), null)];
    if (outOf) return current.checks > 0 ? s.met(current.checks, current.turns, outOf.turns) : s.noneMet;
    return opening + (current.checks > 0 ? s.nothing : s.unchecked);
  }
  const leader = breakdowns.rule.find(({ name }) => name !== null);
  const leads = leader && !report.filter.rule && leader.deny + leader.escalate > 0;
  const details = [
    trend(report),
    comparison.firstRecordedAt && s.unfair(report.day(comparison.firstRecordedAt)),
    leads && s.leader(report.nameOf('rule', leader.name), leader.deny + leader.escalate, outOf !== null),
    wouldBlock > 0 && s.trial(withStake(report, 'would_block', s.would_block), deny + escalate > 0),
  ];

  return (
    <div class="dash-summary">
      <p class="dash-lead">{lead()}</p>
      <p>{details.filter(Boolean).join(s.gap)}</p>
    </div>
  );
}
