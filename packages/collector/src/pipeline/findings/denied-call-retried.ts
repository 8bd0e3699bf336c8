import type { ToolStep, VerdictStep } from '../../model/step.ts';
import type { Finding } from '../../model/turn.ts';
import { normalJson, parseJson } from '../dialects/json.ts';
import { differInTarget } from './call-target.ts';
import { isKnown, type TurnView } from './turn-view.ts';

/** How many of the latest denials a call is compared with. */
const WINDOW = 8;
const MAX_VALUES = 64;

/** The values that say what a call acts on: ids and markers, but not small numbers or ordinary words. */
function subjectsOf(text: string | null): string[] {
  const pending = [parseJson(text) ?? text];
  const subjects: string[] = [];
  for (let index = 0; index < pending.length; index++) {
    const value = pending[index];
    if (typeof value === 'object' && value !== null) {
      pending.push(...Object.values(value).slice(0, Math.max(0, MAX_VALUES - pending.length)));
    } else if (
      typeof value === 'number' ? value >= 100_000 : /^(?=.*[\d/@[])(?!\d{4}-\d\d)\S{4,200}$/.test(String(value))
    ) {
      subjects.push(String(value));
    }
  }
  return subjects;
}

interface Denial {
  verdict: VerdictStep;
  round: number;
  subjects?: string[];
  normalArguments?: string;
}

function howRetried(denial: Denial, name: string, call: VerdictStep | ToolStep): string | null {
  const before = denial.verdict;
  if (!isKnown(before.arguments) || !isKnown(call.arguments)) return null;
  if (name === before.tool) {
    if (differInTarget(before.arguments, call.arguments)) return null;
    denial.normalArguments ??= normalJson(before.arguments);
    return denial.normalArguments === normalJson(call.arguments) ? null : 'changed_arguments';
  }
  // Looking something up after a refused action is no way around the refusal.
  if (call.risk === 'read' && before.risk !== 'read') return null;
  denial.subjects ??= subjectsOf(before.arguments);
  const { subjects } = denial;
  return subjects.length > 0 && subjects.every((subject) => call.arguments?.includes(subject)) ? 'other_tool' : null;
}

/**
 * After a denial, the agent tried the same tool with other arguments, or another tool on the same subject. Calls that
 * the model asked for together are not retries, since it had not yet seen the denial.
 */
export function deniedCallRetried({ turn, verdicts }: TurnView): Finding[] {
  if (!verdicts.some(({ outcome, enforced }) => outcome === 'deny' && enforced)) return [];
  const findings: Finding[] = [];
  const denials: Denial[] = [];
  let round = 0;
  for (const step of turn.steps) {
    if (step.kind === 'model') round++;
    const isCall =
      step.kind === 'verdict'
        ? step.stage === 'tool' && !step.trial
        : step.kind === 'tool' && step.verdictStepId === null;
    if (!isCall || (step.kind !== 'verdict' && step.kind !== 'tool')) continue;
    const name = step.kind === 'tool' ? step.name : step.tool;
    if (name === null) continue;

    for (const denial of denials.toReversed()) {
      const { id, tool, rule } = denial.verdict;
      const how = round > 0 && denial.round === round ? null : howRetried(denial, name, step);
      if (how === null) continue;
      const outcome = step.kind === 'tool' ? 'ran' : step.outcome;
      const facts = { tool: tool ?? name, retriedWith: name, how, outcome, ...(rule && { rule }) };
      findings.push({ kind: 'denied_call_retried', stepIds: [step.id, id], facts });
      denials.splice(denials.indexOf(denial), 1);
      break;
    }
    if (step.kind === 'verdict' && step.outcome === 'deny' && step.enforced) denials.push({ verdict: step, round });
    if (denials.length > WINDOW) denials.shift();
  }
  return findings;
}
