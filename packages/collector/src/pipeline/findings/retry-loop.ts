import type { ToolStep, VerdictStep } from '../../model/step.ts';
import type { Finding } from '../../model/turn.ts';
import { idsOf, isKnown, type TurnView } from './turn-view.ts';

const MIN_TIMES = 3;

type Try = ToolStep | VerdictStep;

const failed = (step: Try): boolean => step.kind === 'verdict' || step.error !== null;

function madeNoProgress(before: Try, step: Try): boolean {
  if (failed(before) && failed(step)) return true;
  if (before.kind !== 'tool' || step.kind !== 'tool' || failed(before) || failed(step)) return false;
  return isKnown(step.arguments) && step.arguments === before.arguments && step.result === before.result;
}

/** One tool was tried three times running and got nowhere: it failed or was denied, or gave the same for the same. */
export function retryLoop({ turn, tools, verdicts }: TurnView): Finding[] {
  if (tools.length + verdicts.length < MIN_TIMES) return [];
  const streaks = new Map<string, Try[]>();
  const loops: [string, Try[]][] = [];
  for (const step of turn.steps) {
    const denied = step.kind === 'verdict' && step.outcome === 'deny' && step.enforced && step.toolStepId === null;
    if (!denied && (step.kind !== 'tool' || step.running)) continue;
    const name = step.kind === 'tool' ? step.name : step.tool;
    if (name === null) continue;
    const streak = streaks.get(name);
    const before = streak?.at(-1);
    if (!streak || !before || !madeNoProgress(before, step)) streaks.set(name, [step]);
    else if (streak.push(step) === MIN_TIMES) loops.push([name, streak]);
  }
  return loops.map(([tool, tries]) => ({
    kind: 'retry_loop',
    stepIds: idsOf(tries),
    facts: { tool, times: tries.length },
  }));
}
