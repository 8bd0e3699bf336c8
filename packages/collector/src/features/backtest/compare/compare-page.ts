import type { Policy } from '@navlog/sdk/policy';
import type { Host } from '../../../host/host.ts';
import { say } from '../../../model/wording.ts';
import { parseOnce } from '../parse-once.ts';
import { readPage, type TrafficPage } from '../traffic/read-page.ts';
import { checksOf, type TextStage } from '../traffic/recorded-checks.ts';
import { policiesInForce } from '../versions/policies-in-force.ts';
import { withinTime } from '../within-time.ts';
import { compareCheck } from './compare-check.ts';
import { judgingBoth } from './judge-both.ts';
import { judgeCheck } from './judge-check.ts';
import { emptyTally, type Tally } from './tally.ts';

const PAGE_TIME_LIMIT_S = 10;
const TOO_SLOW = say(
  `The policy took over ${PAGE_TIME_LIMIT_S} seconds on one batch of turns. Look for loops inside loops.`,
  `策略评估一批轮次的用时超过了 ${PAGE_TIME_LIMIT_S} 秒。请检查条件中是否有嵌套的循环。`,
);

export interface ComparisonJob extends TrafficPage {
  source: string;
  /** The text of the policy to compare with. Without it, the candidate is compared with the record. */
  baseline: string | undefined;
  examples: number;
}

function textStagesOf(policies: Policy[], environment: string | null): TextStage[] {
  return (['input', 'output'] as const).filter((stage) =>
    policies.some((policy) => policy.settings(environment).rulesFor(stage, '').length > 0),
  );
}

/** Runs a candidate policy over one page of turns, on a worker thread. */
export async function comparePage(host: Host, job: ComparisonJob): Promise<Tally> {
  const candidate = parseOnce(job.source);
  const baseline = job.baseline === undefined ? undefined : parseOnce(job.baseline);
  const policies = baseline ? [baseline, candidate] : [candidate];
  const environments = [null, ...policies.flatMap(({ data }) => Object.keys(data.environments ?? {}))];
  const judgesText = environments.some((name) => textStagesOf(policies, name).length > 0);
  const turns = await readPage(host.traces, job, judgesText ? 'all' : 'with_calls');
  const versions = turns.flatMap(({ steps }) =>
    steps.flatMap((step) => (step.kind === 'verdict' && step.policyVersion) || []),
  );
  const inForce = await policiesInForce(host, new Set(versions));
  const judgeBoth = baseline && judgingBoth(baseline, candidate);
  const { policyVersion } = job.filter;
  const tally = emptyTally();
  withinTime(PAGE_TIME_LIMIT_S * 1000, TOO_SLOW, () => {
    for (const turn of turns) {
      for (const check of checksOf(turn, textStagesOf(policies, turn.environment)).reverse()) {
        const version = check.verdict?.policyVersion;
        if (policyVersion !== undefined && version !== policyVersion) continue;
        const judge = inForce.get(version ?? '');
        const judged = judgeBoth?.(check, judge) ?? { after: judgeCheck(candidate, check, judge) };
        compareCheck(tally, turn, check, judged, job.examples);
      }
    }
  });
  return tally;
}
