import type { Policy } from '@navlog/sdk/policy';
import type { Host } from '../../../host/host.ts';
import { previewOf } from '../../../model/preview.ts';
import type { Turn } from '../../../model/turn.ts';
import { parseOnce } from '../parse-once.ts';
import { readPage, type TrafficPage } from '../traffic/read-page.ts';
import { checksOf, type TextStage } from '../traffic/recorded-checks.ts';
import { policiesInForce } from '../versions/policies-in-force.ts';
import { withinTime } from '../within-time.ts';
import { judgeCheck } from './judge-check.ts';
import { addChange, emptyTally, type Tally } from './tally.ts';

const PAGE_TIME_LIMIT_MS = 10_000;
const TOO_SLOW = `The policy took over ${PAGE_TIME_LIMIT_MS / 1000} seconds on one batch of turns. Look for loops inside loops.`;
const PREVIEW_CHARS = 200;
const KINDS = { deny: 'blocked', escalate: 'escalated', allow: 'allowed', undetermined: 'undetermined' } as const;

export interface ComparisonJob extends TrafficPage {
  source: string;
  examples: number;
}

function textStagesOf(policy: Policy, environment: string | null): TextStage[] {
  const { rulesFor } = policy.settings(environment);
  return (['input', 'output'] as const).filter((stage) => rulesFor(stage, '').length > 0);
}

function compareTurn(
  tally: Tally,
  turn: Turn,
  job: ComparisonJob,
  candidate: Policy,
  inForce: Map<string, Policy>,
): void {
  const { policyVersion } = job.filter;
  for (const check of checksOf(turn, textStagesOf(candidate, turn.environment)).reverse()) {
    const { step, verdict, facts } = check;
    if (policyVersion !== undefined && verdict?.policyVersion !== policyVersion) continue;
    const decision = judgeCheck(candidate, check, inForce.get(verdict?.policyVersion ?? ''));
    const before = verdict?.outcome ?? 'allow';
    if (facts.stage === 'tool') {
      tally.calls++;
      if (!verdict) tally.uncheckedCalls++;
      if (before === 'allow') tally.autonomous.before++;
      if (decision.outcome === 'allow') tally.autonomous.after++;
      if (decision.outcome === 'undetermined' && decision.possible.includes('allow')) tally.autonomous.undetermined++;
    }
    if (decision.outcome === before) {
      tally.counts.unchanged++;
      continue;
    }
    const subject = facts.stage === 'tool' && 'arguments' in step ? step.arguments : facts.context.text;
    const example = {
      sessionId: turn.sessionId,
      traceId: turn.traceId,
      stepId: step.id,
      at: step.startedAt,
      preview: subject ? previewOf(subject, PREVIEW_CHARS) : null,
      reason: previewOf(decision.reason, PREVIEW_CHARS),
    };
    addChange(
      tally,
      {
        kind: KINDS[decision.outcome],
        stage: facts.stage,
        tool: facts.tool === undefined ? null : previewOf(facts.tool, PREVIEW_CHARS),
        before: verdict?.outcome ?? 'unchecked',
        rule: decision.rule,
        fault: decision.category === 'policy-error',
        count: 1,
        examples: [example],
      },
      job.examples,
    );
  }
}

/** Runs a candidate policy over one page of turns, on a worker thread. */
export async function comparePage(host: Host, job: ComparisonJob): Promise<Tally> {
  const candidate = parseOnce(job.source);
  const environments = [null, ...Object.keys(candidate.data.environments ?? {})];
  const judgesText = environments.some((name) => textStagesOf(candidate, name).length > 0);
  const turns = await readPage(host.traces, job, judgesText ? 'all' : 'with_calls');
  const versions = turns.flatMap(({ steps }) =>
    steps.flatMap((step) => (step.kind === 'verdict' && step.policyVersion) || []),
  );
  const inForce = await policiesInForce(host.db.read, new Set(versions));
  const tally = emptyTally();
  withinTime(PAGE_TIME_LIMIT_MS, TOO_SLOW, () => {
    for (const turn of turns) compareTurn(tally, turn, job, candidate, inForce);
  });
  return tally;
}
