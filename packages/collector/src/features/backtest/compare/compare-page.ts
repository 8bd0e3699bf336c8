import type { Host } from '../../../host/host.ts';
import { readPage, type TrafficPage } from '../traffic/read-page.ts';
import { checksOf } from '../traffic/recorded-checks.ts';
import { policiesInForce } from '../versions/policies-in-force.ts';
import { compareCheck } from './compare-check.ts';
import { judgingBoth } from './judge-both.ts';
import { judgeCheck } from './judge-check.ts';
import { emptyTally, type Tallies } from './tally.ts';
import { judgesText, textStagesOf } from './text-stages.ts';
import { inTime, policiesOf, type Trial, watch } from './trial.ts';

export type ComparisonJob = Trial & TrafficPage;

/** Runs a candidate policy that judges each call by itself over one page of turns, on a worker thread. */
export async function comparePage(host: Host, job: ComparisonJob): Promise<Omit<Tallies, 'session'>> {
  const { baseline, candidate, policies } = policiesOf(job);
  const turns = await readPage(host.traces, job, judgesText(policies) ? 'all' : 'with_calls');
  const versions = turns.flatMap(({ steps }) =>
    steps.flatMap((step) => (step.kind === 'verdict' && step.policyVersion) || []),
  );
  const inForce = await policiesInForce(host, new Set(versions));
  const judgeBoth = baseline && judgingBoth(baseline, candidate);
  const { policyVersion } = job.filter;
  const [total, watched]: [Tallies['total'], Tallies['watched']] = [emptyTally(), []];
  inTime(() => {
    for (const turn of turns) {
      for (const check of checksOf(turn, textStagesOf(policies, turn.environment)).reverse()) {
        const version = check.verdict?.policyVersion;
        if (policyVersion !== undefined && version !== policyVersion) continue;
        const judge = inForce.get(version ?? '');
        const judged = judgeBoth?.(check, judge) ?? { after: judgeCheck(candidate, check, judge) };
        compareCheck(total, turn, check, judged, job);
        watch(watched, job, turn, check, judged.after);
      }
    }
  });
  return { total, watched };
}
