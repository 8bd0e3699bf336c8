import { byKey, LABELS } from '../../model/dimensions.ts';
import type { CallFacts, CheckFacts, TurnFacts } from '../../model/facts.ts';
import type { Step, VerdictStep } from '../../model/step.ts';
import { joinTag } from '../../model/tags.ts';
import type { Turn } from '../../model/turn.ts';
import { type ResponseTimes, responseTimesOf } from './response-times.ts';
import { stakesOf } from './stakes.ts';

const MAX_LABEL_CHARS = 256;
const MAX_CHAIN_LETTERS = 40;

const label = (text: string | null): string | null =>
  text !== null && text.length > MAX_LABEL_CHARS ? `${text.slice(0, MAX_LABEL_CHARS).toWellFormed()}…` : text;

function letterOf(step: Step): string {
  switch (step.kind) {
    case 'verdict':
      if (step.outcome === 'allow') return 'v';
      return step.enforced ? step.outcome.charAt(0) : 'w';
    case 'tool':
      return step.error === null ? 't' : 'x';
    case 'memory':
    case 'retrieval':
      return 't';
    case 'model':
      return 'p';
    case 'approval':
    case 'other':
      return '';
    default:
      return step.kind.charAt(0);
  }
}

function chainOf(steps: Step[]): string {
  const letters = steps.map(letterOf).join('').replace(/p+/g, 'p');
  return letters.length > MAX_CHAIN_LETTERS ? letters.slice(0, MAX_CHAIN_LETTERS - 1) + letters.slice(-1) : letters;
}

function checksOf(turn: Turn): CheckFacts[] {
  const { steps } = turn;
  const stakeOf = stakesOf(turn);
  const approvals = new Map(steps.filter((step) => step.kind === 'approval').map((step) => [step.id, step]));
  const checkOf = (verdict: VerdictStep): CheckFacts => {
    const approval = verdict.approvalStepId === null ? undefined : approvals.get(verdict.approvalStepId);
    return {
      outcome: verdict.outcome,
      enforced: verdict.enforced,
      rule: label(verdict.rule),
      tool: label(verdict.tool),
      risk: verdict.risk,
      policyVersion: label(verdict.policyVersion),
      category: label(verdict.category),
      stage: verdict.stage,
      approval: approval?.outcome ?? (verdict.outcome === 'escalate' && verdict.enforced ? 'pending' : null),
      waitMs: approval?.waitMs ?? null,
      stake: stakeOf(verdict),
      ...(verdict.trial && { trial: true }),
    };
  };
  return steps.filter((step) => step.kind === 'verdict').map(checkOf);
}

function callsOf(steps: Step[], times: ResponseTimes): CallFacts[] {
  const groups = new Map<string, CallFacts>();
  for (const step of steps) {
    if ((step.kind !== 'model' && step.kind !== 'tool') || step.countedElsewhere) continue;
    const name = label(step.kind === 'model' ? step.model : step.name);
    const currency = label(step.cost?.currency ?? null);
    const estimated = step.cost?.estimated;
    const key = `${step.kind} ${estimated} ${currency} ${name}`;
    const group = groups.get(key) ?? { kind: step.kind, name, calls: 0, currency, amount: 0 };
    if (estimated) group.estimated = true;
    group.calls++;
    group.amount += step.cost?.amount ?? 0;
    const timeMs = times.callMs(step);
    if (timeMs !== null) {
      group.timesMs ??= [];
      group.timesMs.push(timeMs);
    }
    groups.set(key, group);
  }
  return [...groups.values()];
}

export function factsOf(turn: Turn): TurnFacts {
  const times = responseTimesOf(turn);
  return {
    ...byKey(LABELS, (key) => label(turn[key])),
    status: turn.status,
    durationMs: Math.round(turn.durationMs),
    responseMs: turn.countedIn ? null : times.turnMs,
    inputTokens: turn.usage.inputTokens,
    outputTokens: turn.usage.outputTokens,
    chain: chainOf(turn.steps),
    findings: [...new Set(turn.findings.map(({ kind }) => kind))],
    checks: checksOf(turn),
    calls: callsOf(turn.steps, times),
    tags: Object.entries(turn.tags).map((tag) => joinTag(...tag)),
    ...(turn.countedIn && { countedIn: turn.countedIn }),
  };
}
