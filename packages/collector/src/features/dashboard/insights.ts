import type { TurnFilter } from '../../model/filter.ts';
import { INTERVAL_MS } from '../../model/intervals.ts';
import type { Change, Insight, RuleRow, Share } from './api.ts';
import { filtersChecks } from './check-filter.ts';
import type { Firings, Track } from './firings.ts';
import { type Period, slotOf } from './period.ts';

const APPROVED = { share: 0.9, surelyAbove: 0.85 };
const WRONG = { marks: 5, share: 0.2 };
const QUIET = { firings: 20, expected: 10, silentMs: INTERVAL_MS.day };
/** Every rule is tested at every change, so the bar is high: chance passes it about once in 2,000 tests. */
const SHIFT = { turns: 100, firings: 20, ratio: 1.5, z: 3.5 };
const MAX_OF_A_KIND = 3;

const rateOf = ({ part, whole }: Share): number => part / whole;

/** The lower end of Wilson's 95% interval. */
function lowerBound(share: Share): number {
  const [rate, n, z] = [rateOf(share), share.whole, 1.96];
  return (rate + (z * z) / (2 * n) - z * Math.sqrt((rate * (1 - rate) + (z * z) / (4 * n)) / n)) / (1 + (z * z) / n);
}

function nearlyAlwaysApproved({ name, escalate, approvals }: RuleRow): Insight[] {
  const approved = { part: approvals.approved, whole: escalate - approvals.pending - approvals.unknown };
  const holds = rateOf(approved) >= APPROVED.share && lowerBound(approved) >= APPROVED.surelyAbove;
  return holds ? [{ kind: 'nearly_always_approved', rule: name, approved }] : [];
}

function oftenWrong({ name, deny, markedWrong }: RuleRow): Insight[] {
  const holds = markedWrong >= WRONG.marks && markedWrong >= WRONG.share * deny;
  return holds ? [{ kind: 'often_wrong', rule: name, wrong: { part: markedWrong, whole: deny } }] : [];
}

/** All the firings of the rules on the page. */
function ruleTracks({ rules, firings }: Evidence): [string, Track][] {
  return rules.flatMap(({ name }) => {
    const track = firings.rules.get(name);
    return track ? [[name, track]] : [];
  });
}

async function quietRules(evidence: Evidence): Promise<Insight[]> {
  const { firings, period, sinceMs, nowMs, turnsBetween } = evidence;
  const silentFromMs = Math.min(nowMs, period.toMs) - QUIET.silentMs;
  const silent = ruleTracks(evidence)
    .filter(([, { turns, lastMs }]) => turns >= QUIET.firings && lastMs <= silentFromMs)
    .sort(([, a], [, b]) => a.lastMs - b.lastMs);
  if (silent.length === 0) return [];
  const between = await turnsBetween([sinceMs, ...silent.map(([, { lastMs }]) => lastMs + 1)]);
  let turnsUntil = 0;
  return silent
    .map(([rule, { turns, lastMs }], slot) => {
      turnsUntil += between.get(slot) ?? 0;
      const expected = Math.floor((turns * (firings.all.turns - turnsUntil)) / turnsUntil);
      return { kind: 'quiet' as const, rule, lastFiredAt: new Date(lastMs).toISOString(), expected };
    })
    .filter(({ expected }) => expected >= QUIET.expected)
    .sort((a, b) => b.expected - a.expected);
}

/** The size of a two-proportion z score, or 0 where the samples or the difference are too small to speak of. */
function shiftScore(before: Share, after: Share): number {
  const [low, high] = [Math.min(rateOf(before), rateOf(after)), Math.max(rateOf(before), rateOf(after))];
  const fired = before.part + after.part;
  if (Math.min(before.whole, after.whole) < SHIFT.turns || fired < SHIFT.firings || high < SHIFT.ratio * low) return 0;
  const pooled = fired / (before.whole + after.whole);
  return (high - low) / Math.sqrt(pooled * (1 - pooled) * (1 / before.whole + 1 / after.whole));
}

/** Compares the slots on each side of a change, as far as the neighbouring changes. The slot of the change is in neither. */
function shifts(evidence: Evidence): Insight[] {
  const { filter, firings, period, sinceMs } = evidence;
  const changes = evidence.changes.filter(({ at }) => Date.parse(at) >= sinceMs);
  const bySlot = [...Map.groupBy(changes, ({ at }) => slotOf(period, Date.parse(at)))];
  const tracks: [string | null, Track][] = ruleTracks(evidence);
  if (!filtersChecks(filter)) tracks.unshift([null, firings.intercepted]);
  const frequent = tracks.filter(([, track]) => track.turns >= SHIFT.firings);
  const between = (track: Track, afterSlot: number, beforeSlot: number): Share => {
    const share = { part: 0, whole: 0 };
    for (let slot = afterSlot + 1; slot < beforeSlot; slot++) {
      share.part += track.bySlot.get(slot) ?? 0;
      share.whole += firings.all.bySlot.get(slot) ?? 0;
    }
    return share;
  };
  return bySlot
    .flatMap(([slot, together], index) =>
      (slot < 0 ? [] : frequent).map(([rule, track]) => {
        const before = between(track, bySlot[index - 1]?.[0] ?? slotOf(period, sinceMs) - 1, slot);
        const after = between(track, slot, bySlot[index + 1]?.[0] ?? period.slots.length);
        return { score: shiftScore(before, after), rule, changes: together, before, after };
      }),
    )
    .filter(({ score }) => score >= SHIFT.z)
    .sort((a, b) => b.score - a.score)
    .map(({ score: _, ...shift }) => ({ kind: 'shift', ...shift }));
}

interface Evidence {
  filter: TurnFilter;
  rules: RuleRow[];
  /** Of all checks, whichever the filter asks for: under `policyVersion=v1`, every rule would seem to go quiet. */
  firings: Firings;
  /** Those of the previous period too. */
  changes: Change[];
  period: Period;
  /** Where the evidence begins: with the previous period, if that is a fair comparison. */
  sinceMs: number;
  nowMs: number;
  /** How many of the turns of `firings.all` start in each slot between these times. */
  turnsBetween(slots: number[]): Promise<Map<number, number>>;
}

/** What is worth pointing out, where there is enough evidence to say so. */
export async function findInsights(evidence: Evidence): Promise<Insight[]> {
  const { filter, rules } = evidence;
  return [
    shifts(evidence),
    rules.flatMap(oftenWrong),
    filter.approval === undefined ? rules.flatMap(nearlyAlwaysApproved) : [],
    await quietRules(evidence),
  ].flatMap((insights) => insights.slice(0, MAX_OF_A_KIND));
}
