import { HALT_CATEGORY, type Outcome } from '@navlog/sdk/conventions';
import { type Facts, readRecordedFacts, type VerdictContext } from '@navlog/sdk/policy';
import { WITHHELD } from '../../../model/marker.ts';
import type { TextStep, ToolStep, VerdictStep } from '../../../model/step.ts';
import type { Turn } from '../../../model/turn.ts';

export type TextStage = 'input' | 'output';

/** Something in a turn that a policy can judge, and what was said of it at the time. */
export interface TurnCheck {
  step: VerdictStep | ToolStep | TextStep;
  verdict: VerdictStep | undefined;
  facts: Facts;
}

type Judged = TurnCheck & { verdict: VerdictStep };

const STRICTNESS: Record<Outcome, number> = { allow: 0, escalate: 1, deny: 2 };

const stored = (text: string | null): string | null => (text === WITHHELD ? null : text);

/** A guard records all that its policy saw. For any other check that has to be pieced together from the turn. */
const isGuards = ({ facts }: TurnCheck): boolean => !facts.partial;

function contextOf(turn: Turn, step: TurnCheck['step']): VerdictContext {
  return {
    time: step.startedAt,
    user: turn.user === null ? {} : { id: turn.user },
    agent: step.subAgent?.name ?? turn.agent ?? undefined,
    environment: turn.environment ?? undefined,
    taskType: turn.taskType ?? undefined,
    tags: turn.tags,
    risk: ('risk' in step && step.risk) || undefined,
  };
}

function judgedIn(turn: Turn): Judged[] {
  return turn.steps.flatMap((step) => {
    if (step.kind !== 'verdict' || step.trial) return [];
    // Budgets, spent approvals and pauses stop a call for reasons that lie outside the call.
    if (step.stage === 'budget' || step.category === 'approval' || step.category === HALT_CATEGORY) return [];
    const { stage, tool, context } = step;
    if (stage === null || (stage === 'tool') !== (tool !== null)) return [];
    const record = { stage, tool, context, arguments: stored(step.arguments), fallback: contextOf(turn, step) };
    return { step, verdict: step, facts: readRecordedFacts(record) };
  });
}

/** Of several verdicts on one thing: the guard's, or else the strictest. */
function leading(group: Judged[]): Judged | undefined {
  return (
    group.find(isGuards) ?? group.toSorted((a, b) => STRICTNESS[b.verdict.outcome] - STRICTNESS[a.verdict.outcome])[0]
  );
}

const stops = (verdict: VerdictStep | undefined): boolean => verdict?.enforced === true && verdict.outcome !== 'allow';

function ownText({ steps }: Turn, judged: Judged[], stage: TextStage): TextStep | undefined {
  const kind = stage === 'input' ? 'input' : 'answer';
  const texts = steps.filter((step): step is TextStep => step.kind === kind && !step.subAgent);
  if (stage === 'input') return texts[0];
  // What follows a refused input is a fixed reply, which no rule is asked about.
  return judged.some(({ verdict }) => verdict.stage === 'input' && stops(verdict)) ? undefined : texts.at(-1);
}

/**
 * Each tool call of a turn, once, whether it had a verdict or not, and each input and answer that a guard judged.
 * At `textStages` the turn's own input or answer counts even if no guard judged it.
 */
export function checksOf(turn: Turn, textStages: readonly TextStage[]): TurnCheck[] {
  const judged = judgedIn(turn);
  // An agent's role shows only in what a guard recorded of it elsewhere in the turn.
  const roles = new Map(judged.filter(isGuards).map(({ step, facts }) => [step.subAgent?.name, facts.context.role]));
  const piecedTogether = (step: ToolStep | TextStep, stage: Facts['stage'], text?: string): Facts =>
    readRecordedFacts({
      stage,
      tool: step.kind === 'tool' ? step.name : null,
      arguments: step.kind === 'tool' ? stored(step.arguments) : null,
      context: null,
      fallback: { ...contextOf(turn, step), role: roles.get(step.subAgent?.name), text },
    });

  const onCalls = judged.filter(({ facts }) => facts.stage === 'tool');
  const byCall = Map.groupBy(onCalls, ({ verdict }) => verdict.toolStepId ?? verdict.id);
  const checks: TurnCheck[] = [...byCall.values()].flatMap((group) => leading(group) ?? []);
  for (const step of turn.steps) {
    if (step.kind === 'tool' && !byCall.has(step.id))
      checks.push({ step, verdict: undefined, facts: piecedTogether(step, 'tool') });
  }

  for (const stage of ['input', 'output'] as const) {
    const onText = judged.filter(({ facts }) => facts.stage === stage);
    const guards = onText.filter(isGuards);
    for (const check of guards) checks.push(check);
    const own = guards.length === 0 && textStages.includes(stage) && ownText(turn, judged, stage);
    if (!own) continue;
    const verdict = leading(onText)?.verdict;
    const wasReplaced = stage === 'output' && stops(verdict);
    const text = wasReplaced ? undefined : stored(own.text) || undefined;
    checks.push({ step: verdict ?? own, verdict, facts: piecedTogether(own, stage, text) });
  }
  return checks;
}
